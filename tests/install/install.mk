# Two whole builds, so it is no part of `make test`.

.PHONY: test-install
test-install: dist
	@tests/install/check $(BUILD)/loopsim-$(VERSION).tar.gz
