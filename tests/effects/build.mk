EFFECT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/effects/test_*.c))
TESTS += $(EFFECT_TESTS)

$(EFFECT_TESTS): PACKAGES := cmocka
$(EFFECT_TESTS): $(BUILD)/%: $(BUILD)/obj/%.o \
                 $(call objects,tests/effects/track.c tests/engine/rig.c tests/engine/measure.c) $(CORE_LIB)
	$(LINK)
