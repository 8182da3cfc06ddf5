# Races in real packages must be found, and their mended forms must raise no alarm.

ifeq ($(JS),1)
.PHONY: test-races
test: test-races
test-races: $(BUILD)/loopsim tests/races/node_modules/.package-lock.json
	@LOOPSIM=$(abspath $<) "$$(tools/dependency command python)" tools/oracle/hunt tests/races --seeds 300
endif
