# The page and the playground, in a real Chromium. `make picture` takes the README's picture again.

ifeq ($(JS),1)
IN_BROWSER = $(WITH_NODE) LOOPSIM=$(BUILD)/loopsim node

.PHONY: test-page bench-page picture
test: test-page
test-page: $(BUILD)/loopsim $(NODE_MODULES)
	@$(IN_BROWSER) --test --test-concurrency=1 --test-reporter=dot $(wildcard tests/page/*.test.js)

bench-page: $(BUILD)/loopsim $(NODE_MODULES)
	@$(IN_BROWSER) tests/page/speed.js

picture: $(BUILD)/loopsim $(NODE_MODULES)
	@$(IN_BROWSER) tests/page/picture.js docs/page.png
endif
