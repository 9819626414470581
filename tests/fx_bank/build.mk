FX_BANK_TEST := $(BUILD)/tests/fx_bank/test_fx_bank
FX_PICTURE := $(BUILD)/tests/fx_bank/picture
TESTS += $(FX_BANK_TEST)

$(FX_BANK_TEST): PACKAGES := cmocka libebur128
$(FX_BANK_TEST): $(call objects,tests/bank/portrait.c)
$(FX_PICTURE): PACKAGES := cmocka cairo
$(FX_BANK_TEST) $(FX_PICTURE): $(BUILD)/%: $(BUILD)/obj/%.o \
  $(call objects,tests/fx_bank/material.c tests/engine/measure.c) $(CORE_LIB)
	$(LINK)

PICTURES += docs/images/fx.png
docs/images/fx.png: $(FX_PICTURE)
	$< $@ 'Chord Strike' 'Shattered Breaks' 'Chaos Wobble' 'Demon Below'
