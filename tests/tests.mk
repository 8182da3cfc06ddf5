# Each tests/unit/test_NAME.c is a Check suite and a program of its own: `make test-NAME` runs one.
# A suite whose name begins with js_ needs the script half.

SUITES := $(patsubst tests/unit/test_%.c,%,$(wildcard tests/unit/test_*.c))
SUITES := $(if $(filter 1,$(JS)),$(SUITES),$(filter-out js_%,$(SUITES)))
SUPPORT_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))
TEST_OBJECTS := $(SUITES:%=$(BUILD)/tests/unit/test_%.o) $(SUPPORT_OBJECTS)

ifneq ($(filter test% lint%,$(MAKECMDGOALS)),)
LIBRARIES += check
endif

.PHONY: test $(SUITES:%=test-%)
test: $(SUITES:%=test-%)

$(SUITES:%=test-%): test-%: $(BUILD)/tests/test_% $(BUILD)/loopsim
	@LOOPSIM=$(abspath $(BUILD)/loopsim) $<

$(BUILD)/tests/test_%: $(BUILD)/tests/unit/test_%.o $(SUPPORT_OBJECTS) $(BUILD)/libloopsim.a
	@$(LINK) -o $@ $^ $(check_LIBS) $(LIBS) -pthread

# Checks that drive the binary from outside add themselves to `test` in a file of their own.
include $(wildcard tests/*/*.mk)
