# The script half. src/js/binding.h says how to add a module, a package or a binding.

LIBRARIES += quickjs mbedtls zlib
LIBRARY_SOURCES += $(wildcard src/js/*.c src/js/bindings/*.c)
GENERATED_OBJECTS += $(BUILD)/js/index.o $(BUILD)/js/quickjs.o
OBJCOPY ?= objcopy

JS_FILES := $(shell find src/js/lib -name '*.js')
JS_PACKAGES := $(sort $(shell grep -rhoE "require\('npm/[^']+'\)" src/js/lib $(wildcard src/js/npm) | cut -d\' -f2))
JS_MODULES := $(sort $(JS_FILES:src/js/lib/%.js=%) $(JS_PACKAGES))
JS_BINDINGS := $(sort $(basename $(notdir $(wildcard src/js/bindings/*.c))))
JS_REWRITER := tools/js/rewrite.js src/js/lib/internal/compiler/for_await.js

# Node is the one that lies beside npm.
WITH_NODE = npm=$$(tools/dependency command npm) && PATH=$$(dirname "$$npm"):$$PATH &&
NODE_MODULES := node_modules/.package-lock.json

$(NODE_MODULES): package-lock.json
	@echo npm ci
	@$(WITH_NODE) npm ci --engine-strict --ignore-scripts --prefer-offline --loglevel=error
	@touch $@

# For the packages of tests and benchmarks.
%/node_modules/.package-lock.json: %/package-lock.json
	@echo npm ci in $*
	@$(WITH_NODE) npm ci --prefix $* --ignore-scripts --prefer-offline --loglevel=error
	@touch $@

.SECONDEXPANSION:
$(BUILD)/js/npm/%.js: tools/js/bundle.js package-lock.json $$(wildcard src/js/npm/$$*.js src/js/npm/$$*/*) \
                      | $(NODE_MODULES)
	@echo bundle $*
	@$(WITH_NODE) node tools/js/bundle.js $* $@

$(BUILD)/js/npm/undici-8.js: src/js/npm/undici/edits.js

# Only a file with `for await` in it is worth starting Node for.
define compile_module
	@mkdir -p $(@D)
	@if grep -q 'for await' $<; then $(WITH_NODE) node tools/js/rewrite.js $<; else cat $<; fi > $@.js
	@$(BUILD)/js/bytecode $(@:$(BUILD)/js/%.bin=%) $@.js $@
endef

$(BUILD)/js/npm/%.bin: $(BUILD)/js/npm/%.js $(BUILD)/js/bytecode $(JS_REWRITER)
	$(compile_module)

$(BUILD)/js/%.bin: src/js/lib/%.js $(BUILD)/js/bytecode $(JS_REWRITER) | $(NODE_MODULES)
	$(compile_module)

$(BUILD)/js/bytecode: tools/js/bytecode.c
	@mkdir -p $(@D)
	@echo cc $<
	@$(CC) $(LANGUAGE) $(WARNINGS) $(CFLAGS) -o $@ $< $(quickjs_LIBS) -lm -pthread

$(BUILD)/js/index.c: FORCE
	@mkdir -p $(@D)
	@tools/js/index $(BUILD)/js '$(JS_MODULES)' '$(JS_BINDINGS)' > $@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

$(BUILD)/js/index.o: $(BUILD)/js/index.c src/js/library.h $(JS_MODULES:%=$(BUILD)/js/%.bin) $(BUILD)/settings
	@echo cc $<
	@$(COMPILE) -c -o $@ $<

# The engine's own object, with the seams that src/js/engine.h describes. It takes the place of the archive's.
$(BUILD)/js/quickjs.o: src/js/js.mk $(BUILD)/dependencies/quickjs.mk
	@mkdir -p $(@D)
	@$(AR) p $(quickjs_LIBS) quickjs.o > $@
	@$(OBJCOPY) --redefine-sym localtime_r=engine_local_time --redefine-sym dbuf_printf=engine_print_frame \
	    --redefine-sym lre_exec=engine_match \
	    --weaken-symbol JS_EnqueueJob --weaken-symbol JS_DefinePropertyValue \
	    --globalize-symbol promise_reaction_job --globalize-symbol js_dynamic_import_job \
	    --globalize-symbol JS_NewObjectFromShape $@

.PHONY: demo-script
demo: demo-script
demo-script: $(BUILD)/loopsim
	$(BUILD)/loopsim scenarios/interview.js
	@echo
