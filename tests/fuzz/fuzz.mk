# `make fuzz` runs each tests/fuzz/fuzz_NAME.c in turn under libFuzzer, ASan and UBSan; `make fuzz-NAME` runs one.
# inputs/NAME holds where a fuzzer starts from and all that it has found, and `make test` tries those again.

FUZZERS := $(filter-out $(if $(filter 1,$(JS)),,comments),$(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c)))
FUZZ_SECONDS ?= 600
FUZZ_CC ?= clang-22
TEST_OBJECTS += $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/fuzz/*.c))

.PHONY: fuzz $(FUZZERS:%=fuzz-%) test-fuzzed
fuzz:
	@for name in $(FUZZERS); do $(MAKE) --no-print-directory fuzz-$$name || exit; done

$(FUZZERS:%=fuzz-%): fuzz-%:
	@$(MAKE) --no-print-directory BUILD=build/fuzz CC=$(FUZZ_CC) CFLAGS='-O1 -g' SANITIZE=fuzzer build/fuzz/fuzzers/$*
	@mkdir -p build/fuzz/corpus/$*
	build/fuzz/fuzzers/$* -max_total_time=$(FUZZ_SECONDS) -rss_limit_mb=2048 -timeout=60 -max_len=4096 \
	    -print_final_stats=1 -verbosity=0 -dict=tests/fuzz/words.dict -artifact_prefix=build/fuzz/$*- \
	    build/fuzz/corpus/$* tests/fuzz/inputs/$* $(if $(filter scenario,$*),scenarios)

$(BUILD)/fuzzers/%: $(BUILD)/tests/fuzz/fuzz_%.o $(BUILD)/libloopsim.a
	@mkdir -p $(@D)
	@$(LINK) -fsanitize=fuzzer -o $@ $^ $(LIBS)

$(BUILD)/tests/replay_%: $(BUILD)/tests/fuzz/fuzz_%.o $(BUILD)/tests/fuzz/replay.o $(BUILD)/libloopsim.a
	@$(LINK) -o $@ $^ $(LIBS)

test: test-fuzzed
test-fuzzed: $(FUZZERS:%=$(BUILD)/tests/replay_%)
	@for name in $(FUZZERS); do $(BUILD)/tests/replay_$$name tests/fuzz/inputs/$$name/* || exit; done
