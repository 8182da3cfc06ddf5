# make          build/loopsim and build/libloopsim.a
# make demo     build, and list the orders of some examples
# make test     all tests
# make lint     formatters, linters and type checkers
# make install  under PREFIX (default /usr/local); also uninstall, dist and deb
# make fuzz     each parser under libFuzzer
# make coverage the lines of src/ that the tests reach
# make bench    speed, side by side with the peers
# make confirm  steer real Node into the listed orders
#
# JS=0 builds the scenario half alone. SANITIZE=1 adds ASan and UBSan. WERROR=1 makes warnings errors.

JS ?= $(if $(wildcard src/js/js.mk),1,0)
BUILD ?= build$(if $(SANITIZE),/sanitize)
CFLAGS ?= -O2 -g
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:

WARNINGS := -Wall -Wextra -Wshadow -Wno-unused-parameter $(if $(WERROR),-Werror)
SANITIZERS := $(if $(SANITIZE),-fsanitize=address -fsanitize=undefined -fno-sanitize-recover=all -DLOOPSIM_ASAN)
SANITIZERS += $(if $(filter fuzzer,$(SANITIZE)),-fsanitize=fuzzer-no-link)
LANGUAGE = -std=c23 -D_GNU_SOURCE -DLOOPSIM_JS=$(JS) -Iinclude -Isrc -I$(BUILD) $(addprefix --embed-dir=,. src $(BUILD)) \
           $(DEPENDENCY_FLAGS) $(CPPFLAGS)
# Link-time optimisation, which some distributions turn on, would go round the symbols that the link wraps and replaces.
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(SANITIZERS) $(CFLAGS) -fno-lto
WRAPPED := $(if $(SANITIZE),,malloc calloc realloc strdup __strdup)
LINK = $(CC) $(SANITIZERS) $(CFLAGS) $(WRAPPED:%=-Wl,--wrap=%) $(LDFLAGS)

LIBRARIES := json-c xxhash
LIBRARY_SOURCES := $(filter-out src/cli/% src/js/%,$(wildcard src/*/*.c src/*/*/*.c))
# Each schedule runs through these, a few instructions in each. As one unit they can be inlined into each other.
CORE_SOURCES := src/base/arena.c $(wildcard src/loop/*.c) src/kernel/kernel.c src/kernel/pool.c \
                $(addprefix src/scenario/,interpreter.c callback.c scheduling.c control.c async.c)
LIBRARY_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(filter-out $(CORE_SOURCES),$(LIBRARY_SOURCES))) $(BUILD)/core.o \
                  $(GENERATED_OBJECTS)
CLI_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard src/cli/*.c))
LIBS = $(foreach name,$(filter-out check,$(LIBRARIES)),$($(name)_LIBS)) -lm

ifeq ($(JS),1)
include src/js/js.mk
endif
include src/view/view.mk
include tests/tests.mk
include $(wildcard tools/*.mk)

.PHONY: all demo clean
all: $(BUILD)/loopsim

demo: $(BUILD)/loopsim
	$(BUILD)/loopsim scenarios/timeout-vs-immediate.loop
	@echo
	$(BUILD)/loopsim trace scenarios/late-timer.loop

clean:
	rm -rf $(BUILD)

$(BUILD)/loopsim: $(CLI_OBJECTS) $(BUILD)/libloopsim.a
	$(LINK) -o $@ $^ $(LIBS)

$(BUILD)/libloopsim.a: $(LIBRARY_OBJECTS)
	@rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/%.o: %.c $(BUILD)/settings
	@mkdir -p $(@D)
	@echo cc $<
	@$(COMPILE) -MMD -MP -c -o $@ $<

$(BUILD)/core.o: Makefile $(CORE_SOURCES) $(BUILD)/settings
	@echo cc core
	@printf '#include "%s"\n' $(CORE_SOURCES:src/%=%) > $(@:.o=.c)
	@$(COMPILE) -U_FORTIFY_SOURCE $(if $(filter -O2,$(CFLAGS)),-O3) -MMD -MP -c -o $@ $(@:.o=.c)

# Rewritten only when it differs, so that another compiler or other flags rebuild everything.
SETTINGS := $(CC) $(CFLAGS) $(CPPFLAGS) JS=$(JS) $(SANITIZERS) $(WARNINGS)
$(BUILD)/settings: FORCE
	@mkdir -p $(@D)
	@printf '#if __GNUC__ >= 16 || __clang_major__ >= 22\nnew\n#endif\n' | $(CC) -E -P - | grep -q new || \
	    { echo "loopsim needs GCC 16 or Clang 22, and $(CC) is older. Name one with CC=, as in make CC=gcc-16." >&2; exit 1; }
	@echo '$(SETTINGS)' | cmp -s - $@ || echo '$(SETTINGS)' > $@

.PHONY: FORCE
$(BUILD)/dependencies/%.mk: tools/dependencies.tsv tools/dependency
	@mkdir -p $(@D)
	@tools/dependency library $* > $@

ifneq ($(filter-out clean dist uninstall,$(or $(MAKECMDGOALS),all)),)
include $(LIBRARIES:%=$(BUILD)/dependencies/%.mk)
-include $(LIBRARY_OBJECTS:.o=.d) $(CLI_OBJECTS:.o=.d) $(TEST_OBJECTS:.o=.d)
endif
