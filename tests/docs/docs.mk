# Runs the ```console blocks of README.md and docs/. tests/docs/check says how to write them.

.PHONY: test-docs
test: test-docs
test-docs: $(BUILD)/loopsim
	@LOOPSIM=$< "$$(tools/dependency command python)" tests/docs/check $(if $(filter 1,$(JS)),,--scenarios-only)
