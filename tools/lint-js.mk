# eslint and tsc, over all JavaScript but the recorded cases, races and modules to load, which are data.

.PHONY: lint-js
lint: lint-js
lint-js: $(NODE_MODULES)
	$(WITH_NODE) node_modules/.bin/eslint --config tools/js/eslint.config.js --max-warnings 0 .
	$(WITH_NODE) node_modules/.bin/tsc --project tools/js/tsconfig.json
	$(WITH_NODE) node_modules/.bin/tsc --project src/view/page/tsconfig.json
