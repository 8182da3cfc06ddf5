# The preload of `loopsim confirm`. It goes into the binary as data, and runs inside Node, so it has no sanitizers.

PRELOAD_SOURCES := $(wildcard src/confirm/preload/*.c)
LIBRARY_SOURCES := $(filter-out $(PRELOAD_SOURCES),$(LIBRARY_SOURCES))

$(BUILD)/confirm/lagclock.so: $(PRELOAD_SOURCES) $(wildcard src/confirm/preload/*.h) src/confirm/steps.h src/kernel/calls.h
	@mkdir -p $(@D)
	@echo cc src/confirm/preload
	@$(CC) -std=c23 -D_GNU_SOURCE -U_FORTIFY_SOURCE -Isrc $(WARNINGS) -O2 -s -shared -fPIC -fvisibility=hidden \
	    -o $@ $(PRELOAD_SOURCES) -ldl -pthread

$(BUILD)/src/confirm/kit.o: $(BUILD)/confirm/lagclock.so $(wildcard src/confirm/*.cjs)

# make confirm          the lessons, the recorded cases, the races and random scripts, on real Node 18 and 24
# make confirm-sample   a sample of the same, drawn by SEED

REAL_NODES ?= $(HOME)/.cache/real-nodes
export REAL_NODES
CONFIRM = LOOPSIM=$(abspath $(BUILD)/loopsim) "$$(tools/dependency command python)" tools/oracle/confirm
CONFIRMED_FILES := scenarios/* tests/cases/*/*
SEED ?= 1

.PHONY: real-nodes confirm confirm-sample
real-nodes:
	@tools/oracle/get-nodes 18 24 > /dev/null

test-js_confirm: real-nodes

confirm: $(BUILD)/loopsim real-nodes
	@$(CONFIRM) orders $(CONFIRMED_FILES) --node 18,24
	@$(WITH_NODE) $(CONFIRM) races tests/races
	@$(CONFIRM) random --node 18,24 --files 60 --most 5

confirm-sample: $(BUILD)/loopsim real-nodes
	@$(CONFIRM) orders $(CONFIRMED_FILES) --node 18,24 --files 25 --most 3 --seed $(SEED)
	@$(WITH_NODE) $(CONFIRM) races tests/races --tries 1
	@# In this one, a result falls between two sockets that one shutdown makes ready.
	@$(CONFIRM) random --node 18,24 --files 1 --most 5 --seed 29
