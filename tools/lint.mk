# Formatters, linters and type checkers. `make format` mends the layout; tools/lint-js.mk has the JavaScript.

SOURCE_FOLDERS := docs include src tests tools .ci
find_sources = $(shell find $(SOURCE_FOLDERS) -name node_modules -prune -o -type f \( $1 \) -print | sort)
scripts_for = $(shell grep -rlE --exclude-dir=node_modules '^\#!.*[/ ]($1)$$' $(SOURCE_FOLDERS) | sort)
program = "$$(tools/dependency command $1)"

C_FILES = $(call find_sources,-name '*.[ch]')
SHELL_FILES = $(call scripts_for,sh|bash)
PYTHON_FILES = $(sort $(call find_sources,-name '*.py') $(call scripts_for,python3))
RUFF = $(call program,ruff) --config tools/ruff.toml

.PHONY: lint lint-format lint-c lint-shell lint-python format
lint: lint-format lint-c lint-shell lint-python

lint-format:
	@echo clang-format
	@$(call program,clang-format) --dry-run --Werror $(C_FILES)

ifneq ($(filter lint lint-c,$(MAKECMDGOALS)),)
lint-c: $(patsubst %.c,$(BUILD)/tidy/%.ok,$(filter %.c,$(C_FILES)))
endif

# A file is checked again only when it, a header or the list of checks has changed.
$(BUILD)/tidy/%.ok: %.c .clang-tidy $(wildcard include/*/*.h src/*/*.h src/*/*/*.h tests/*/*.h) | $(BUILD)/loopsim
	@mkdir -p $(@D)
	@echo clang-tidy $<
	@$(call program,clang-tidy) --quiet $< -- $(LANGUAGE) $(WARNINGS) -fno-caret-diagnostics
	@touch $@

lint-shell:
	@echo shellcheck
	@$(call program,shellcheck) $(SHELL_FILES)

lint-python:
	@echo ruff, mypy
	@$(RUFF) check --quiet $(PYTHON_FILES)
	@$(RUFF) format --quiet --diff $(PYTHON_FILES)
	@$(call program,mypy) --strict --scripts-are-modules --cache-dir $(BUILD)/mypy $(PYTHON_FILES)

format:
	@$(call program,clang-format) -i $(C_FILES)
	@$(RUFF) format --quiet $(PYTHON_FILES)
