# The preload of `loopsim confirm`. It goes into the binary as data, and runs inside Node, so it has no sanitizers.

PRELOAD_SOURCES := $(wildcard src/confirm/preload/*.c)
LIBRARY_SOURCES := $(filter-out $(PRELOAD_SOURCES),$(LIBRARY_SOURCES))

$(BUILD)/confirm/lagclock.so: $(PRELOAD_SOURCES) $(wildcard src/confirm/preload/*.h) src/confirm/steps.h src/kernel/calls.h
	@mkdir -p $(@D)
	@echo cc src/confirm/preload
	@$(CC) -std=c17 -D_GNU_SOURCE -U_FORTIFY_SOURCE -Isrc $(WARNINGS) -O2 -s -shared -fPIC -fvisibility=hidden \
	    -o $@ $(PRELOAD_SOURCES) -ldl -pthread

$(BUILD)/src/confirm/kit.o: $(BUILD)/confirm/lagclock.so $(wildcard src/confirm/*.cjs)
$(BUILD)/src/confirm/kit.o: private LANGUAGE += -Wa,-I$(BUILD),-Isrc
