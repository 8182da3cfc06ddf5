# The page. It is put together without npm, so every build has `view`. The playground needs the script half.

PAGE_FILES := $(wildcard src/view/page/*.html src/view/page/*.css src/view/page/*.js)
LESSONS := $(sort $(wildcard scenarios/*.loop scenarios/*.js scenarios/*.mjs))
ASSETS := $(BUILD)/view/page.html
GENERATED_OBJECTS += $(BUILD)/view/assets.o

ifeq ($(JS),1)
LIBRARIES += libevent
ASSETS += $(BUILD)/view/editor.js $(LESSONS)
# Besides saving space, this drops libevent 2.1.8's unused random numbers, which ask glibc for a call that it has lost.
override LDFLAGS += -Wl,--gc-sections

$(BUILD)/view/editor.js: $(wildcard src/view/editor/*) src/view/view.mk package-lock.json | $(NODE_MODULES)
	@echo bundle editor
	@$(WITH_NODE) node_modules/.bin/esbuild src/view/editor/editor.mjs --bundle --minify --format=iife \
	    --global-name=loopsimEditor --log-level=error --outfile=$@ --metafile=$@.inputs
else
LIBRARY_SOURCES := $(filter-out src/view/server/%,$(LIBRARY_SOURCES))
endif

$(BUILD)/view/page.html: $(PAGE_FILES) tools/page/assemble
	@mkdir -p $(@D)
	@tools/page/assemble src/view/page > $@

$(BUILD)/view/assets.c: FORCE
	@mkdir -p $(@D)
	@tools/page/assets $(ASSETS) > $@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

$(BUILD)/view/assets.o: $(BUILD)/view/assets.c src/view/assets.h $(ASSETS) $(BUILD)/settings
	@echo cc $<
	@$(COMPILE) -c -o $@ $<
