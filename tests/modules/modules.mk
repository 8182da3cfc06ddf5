# Node's modules, against what real Node printed.

ifeq ($(JS),1)
.PHONY: test-modules
test: test-modules
test-modules: $(BUILD)/loopsim
	@LOOPSIM=$< tests/modules/run
endif
