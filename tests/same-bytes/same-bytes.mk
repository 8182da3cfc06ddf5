# Three more builds, so it is no part of `make test`. Each is named COMPILER_OPTIMISATION.

OTHER_BUILDS := gcc_O0 clang-22_O0 clang-22_O2

.PHONY: test-same-bytes $(OTHER_BUILDS:%=build-%)
test-same-bytes: $(BUILD)/loopsim $(OTHER_BUILDS:%=build-%)
	@tests/same-bytes/check $< $(OTHER_BUILDS:%=build/%/loopsim)

$(OTHER_BUILDS:%=build-%): build-%: $(BUILD)/loopsim
	@$(MAKE) --no-print-directory BUILD=build/$* CC=$(firstword $(subst _, ,$*)) CFLAGS=-$(lastword $(subst _, ,$*)) \
	    build/$*/loopsim
