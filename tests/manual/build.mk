MANUAL_CLAIMS := $(addprefix $(BUILD)/tests/manual/,test_gradual_calm test_recipes)
SPECTROGRAMS := $(BUILD)/tests/manual/spectrograms
TESTS += $(MANUAL_CLAIMS) tests/manual/references.sh tests/manual/commands.sh
PICTURES += docs/images/sweeps.png docs/images/focus.png

$(MANUAL_CLAIMS): PACKAGES := cmocka
$(SPECTROGRAMS): PACKAGES := cmocka cairo
$(MANUAL_CLAIMS) $(SPECTROGRAMS): $(BUILD)/%: $(BUILD)/obj/%.o $(ENGINE_RIG) $(CORE_LIB)
	$(LINK)

docs/images/sweeps.png docs/images/focus.png: docs/images/%.png: $(SPECTROGRAMS)
	$< $* $@
