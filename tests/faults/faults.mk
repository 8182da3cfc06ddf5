# ALLOCATIONS is how many of a command's allocations are made to fail. The sanitizers have their own malloc.

ALLOCATIONS ?= 400

ifeq ($(SANITIZE),)
$(BUILD)/tests/failing_malloc.so: tests/faults/failing_malloc.c
	@mkdir -p $(@D)
	@$(CC) -std=c23 $(WARNINGS) -O2 -shared -fPIC -o $@ $<

.PHONY: test-allocations
test: test-allocations
test-allocations: $(BUILD)/loopsim $(BUILD)/tests/failing_malloc.so
	@"$$(tools/dependency command python)" tests/faults/allocations $^ $(ALLOCATIONS)
endif

.PHONY: test-large-limits
test-large-limits: $(BUILD)/tests/test_limits $(BUILD)/loopsim
	@LARGE_LIMITS=1 LOOPSIM=$(abspath $(BUILD)/loopsim) $<
