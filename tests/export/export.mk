# Random scenarios must have the same orders as their exported scripts.

ifeq ($(JS),1)
.PHONY: test-export-orders
test: test-export-orders
test-export-orders: $(BUILD)/loopsim
	@LOOPSIM=$(abspath $<) tests/export/compare --count 60 $(wildcard scenarios/*.loop)
endif
