# The table that ends docs/node-modules.md comes from the code. `make module-page` writes it again.

ifeq ($(JS),1)
$(BUILD)/node-modules.md: docs/node-modules.md $(wildcard tools/module-page/*) $(BUILD)/loopsim
	@sed '/^| Module | Simulated |/,$$d' $< > $@
	@$(BUILD)/loopsim run tools/module-page/table.js >> $@

.PHONY: module-page test-module-page
module-page: $(BUILD)/node-modules.md
	cp $< docs/node-modules.md

test: test-module-page
test-module-page: $(BUILD)/node-modules.md
	@diff -u docs/node-modules.md $< || { echo 'docs/node-modules.md is out of date: run make module-page'; exit 1; }
endif
