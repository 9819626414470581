GRADUAL_CALM := $(BUILD)/tests/manual/test_gradual_calm
SPECTROGRAMS := $(BUILD)/tests/manual/spectrograms
TESTS += $(GRADUAL_CALM)
PICTURES += docs/images/sweeps.png docs/images/focus.png

$(GRADUAL_CALM): PACKAGES := cmocka
$(SPECTROGRAMS): PACKAGES := cmocka cairo
$(GRADUAL_CALM) $(SPECTROGRAMS): $(BUILD)/%: $(BUILD)/obj/%.o $(ENGINE_RIG) $(CORE_LIB)
	$(LINK)

docs/images/sweeps.png docs/images/focus.png: docs/images/%.png: $(SPECTROGRAMS)
	$< $* $@
