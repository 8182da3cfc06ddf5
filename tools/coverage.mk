# The lines of the C in src/ that `make test` reaches. It fails below LEAST_COVERAGE, in per cent.
# The preload of `confirm` runs inside Node and is not counted, nor are workers, which are killed.

LEAST_COVERAGE ?= 90

.PHONY: coverage
coverage:
	@mkdir -p build/coverage
	@find build/coverage -name '*.gcda' -delete
	@$(MAKE) --no-print-directory BUILD=build/coverage CC=gcc CFLAGS='-O0 --coverage' ALLOCATIONS=1 test
	@"$$(tools/dependency command gcovr)" build/coverage --filter src/ --gcov-ignore-parse-errors all \
	    --txt build/coverage/lines.txt --print-summary --fail-under-line $(LEAST_COVERAGE)
	@echo 'build/coverage/lines.txt has the lines that were missed.'
