# Popular npm packages, unchanged: each driver here must print its NAME.out, which real Node 24 printed.

ifeq ($(JS),1)
.PHONY: test-packages
test: test-packages

test-packages: $(BUILD)/loopsim tests/packages/node_modules/.package-lock.json
	@tests/packages/check $(abspath $(BUILD)/loopsim) run
endif
