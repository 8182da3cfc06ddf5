# What users stored with earlier versions must still open.

ifeq ($(JS),1)
.PHONY: test-formats
test: test-formats
test-formats: $(BUILD)/loopsim
	@"$$(tools/dependency command python)" tests/formats/reopen $<
endif
