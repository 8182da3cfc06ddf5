# Every recording of real Node, held against the product.

ifeq ($(JS),1)
.PHONY: test-cases
test: test-cases
test-cases: $(BUILD)/loopsim
	@LOOPSIM=$(abspath $<) "$$(tools/dependency command python)" tools/oracle/conform tests/cases/*/*
endif
