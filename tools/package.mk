# install, uninstall, dist and deb. `make` builds all that they copy, so `sudo make install` builds nothing.

PREFIX ?= /usr/local
ZSH_COMPLETIONS ?= share/zsh/site-functions
OBJCOPY ?= objcopy
VERSION := $(shell sed -n 's/^.define LS_VERSION "\(.*\)"/\1/p' include/loopsim/loopsim.h)
PACKAGE := $(BUILD)/package

DESCRIPTIONS := $(addprefix $(PACKAGE)/loopsim.,1 bash zsh fish)
DESCRIBER_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tools/package/*.c))
BUILT_IN = $(filter-out check,$(LIBRARIES))
BUNDLES := $(if $(filter 1,$(JS)),$(JS_PACKAGES:%=$(BUILD)/js/%.js) $(BUILD)/view/editor.js)
-include $(DESCRIBER_OBJECTS:.o=.d)

all: $(DESCRIPTIONS) $(PACKAGE)/libloopsim.a $(PACKAGE)/NOTICES

$(PACKAGE)/describe: $(DESCRIBER_OBJECTS) $(filter-out %/main.o,$(CLI_OBJECTS)) $(BUILD)/libloopsim.a
	@mkdir -p $(@D)
	@$(LINK) -o $@ $^ $(LIBS)

$(DESCRIPTIONS): $(PACKAGE)/describe
	@$< $(@F) > $@

# One object, with the static dependencies inside it and every name but ls_* hidden, so that it needs nothing of
# the build and clashes with nothing in the program that links it.
$(PACKAGE)/libloopsim.a: $(BUILD)/libloopsim.a tools/package.mk
	@mkdir -p $(@D)
	@grep -ohE '\bls_[a-z_]+\(' include/loopsim/*.h | tr -d '(' | sort -u > $(@D)/exports
	@$(LD) -r -S --gc-sections --force-group-allocation $(WRAPPED:%=--wrap=%) \
	    $$(nm -g --defined-only $< | awk '{ print $$3 }' \
	    | grep -Fxf $(@D)/exports | sed 's/^/-u /') -o $(@D)/loopsim.o $< $(filter %.a,$(LIBS))
	@$(OBJCOPY) --strip-unneeded --keep-global-symbols=$(@D)/exports $(@D)/loopsim.o
	@rm -f $@
	@$(AR) rcsD $@ $(@D)/loopsim.o

$(PACKAGE)/NOTICES: $(BUNDLES) tools/dependencies.tsv tools/package/notices tools/package/npm-notices.js $(BUILD)/settings
	@mkdir -p $(@D)
	@tools/package/notices $(BUILT_IN) > $@
	@$(if $(BUNDLES),$(WITH_NODE) node tools/package/npm-notices.js $(BUNDLES:=.inputs) >> $@)

# Each is FILE:PLACE, with its place under PREFIX. Those in FILLED have their @WORDS@ filled in on the way.
keeping_names = $(foreach file,$(wildcard $1),$(file):$3$(file:$2%=%))
FILLED := $(PACKAGE)/loopsim.1:share/man/man1/loopsim.1 tools/package/loopsim.pc.in:lib/pkgconfig/loopsim.pc
COPIED := $(BUILD)/loopsim:bin/loopsim $(PACKAGE)/libloopsim.a:lib/libloopsim.a \
    $(PACKAGE)/loopsim.bash:share/bash-completion/completions/loopsim \
    $(PACKAGE)/loopsim.zsh:$(ZSH_COMPLETIONS)/_loopsim \
    $(PACKAGE)/loopsim.fish:share/fish/vendor_completions.d/loopsim.fish \
    $(PACKAGE)/NOTICES:share/doc/loopsim/NOTICES \
    $(call keeping_names,include/loopsim/*.h,,) \
    $(call keeping_names,LICENSE README.md CHANGELOG.md docs/*.*,,share/doc/loopsim/) \
    $(call keeping_names,scenarios/*.*,,share/loopsim/) \
    $(call keeping_names,tools/package/vscode/*,tools/package/,share/loopsim/) \
    $(call keeping_names,tools/package/vim/*/*,tools/package/vim/,share/vim/vimfiles/)
OWN_FOLDERS := include/loopsim share/doc/loopsim/docs share/doc/loopsim share/loopsim/scenarios share/loopsim/vscode \
    share/loopsim

# The man page and the pkg-config file hold the prefix, and some shells leave the ~ of PREFIX=~/.local alone.
ifneq ($(and $(filter install uninstall,$(MAKECMDGOALS)),$(filter-out /%,$(firstword $(PREFIX)))),)
$(error PREFIX must be an absolute path, such as "$$HOME/.local", not "$(PREFIX)")
endif

# The shell gets these as variables, so that they may hold any character.
install uninstall: export ROOT = $(DESTDIR)$(PREFIX)
install: export FINAL_PREFIX = $(PREFIX)

.PHONY: install uninstall dist deb
install: all
	@for pair in $(COPIED); do install -D -m 644 "$${pair%:*}" "$$ROOT/$${pair#*:}" || exit; done
	@chmod 755 "$$ROOT/bin/loopsim"
	@prefix=$$(printf %s "$$FINAL_PREFIX" | sed 's/[&|\]/\\&/g'); for pair in $(FILLED); do \
	    sed -e "s|@PREFIX@|$$prefix|" -e 's|@VERSION@|$(VERSION)|' -e 's|@LIBS@|$(filter-out %.a,$(LIBS)) -pthread|' \
	        "$${pair%:*}" | install -D -m 644 /dev/stdin "$$ROOT/$${pair#*:}" || exit; done
	@echo "Installed $$ROOT/bin/loopsim"

uninstall:
	@for pair in $(COPIED) $(FILLED); do rm -f "$$ROOT/$${pair#*:}" || exit; done
	@for folder in $(OWN_FOLDERS); do [ ! -d "$$ROOT/$$folder" ] || rmdir "$$ROOT/$$folder" || true; done

# The sources, as of the last commit.
dist:
	@mkdir -p $(BUILD)
	git archive --prefix=loopsim-$(VERSION)/ -o $(BUILD)/loopsim-$(VERSION).tar.gz HEAD

deb: all
	@rm -rf $(PACKAGE)/tree
	@$(MAKE) --no-print-directory install DESTDIR=$(PACKAGE)/tree PREFIX=/usr ZSH_COMPLETIONS=share/zsh/vendor-completions
	@tools/package/deb $(PACKAGE)/tree $(VERSION) $(BUILD)
