ifneq ($(WITH_UI),0)
PANEL_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/ui/test_*.c))
PICTURE := $(BUILD)/tests/ui/picture
WHERE := $(BUILD)/tests/ui/where
EMBEDDED := $(BUILD)/tests/ui/embedded
TESTS += $(PANEL_TESTS) $(addprefix tests/ui/,fallback_font.sh embedded.sh jalv.sh)

$(PANEL_TESTS) $(PICTURE) $(WHERE): PACKAGES := cairo
$(PANEL_TESTS): PACKAGES += cmocka
$(PANEL_TESTS) $(PICTURE) $(WHERE): $(BUILD)/%: $(BUILD)/obj/%.o $(call objects,tests/ui/rig.c) \
                                    $(PANEL_OBJECTS) $(BUILD)/libfiles.a $(CORE_LIB)
	$(LINK)

$(EMBEDDED): PACKAGES := cairo cmocka lilv-0 x11
$(EMBEDDED): $(call objects,tests/ui/embedded.c) $(TEST_HOST) $(CORE_LIB)
	$(LINK) -ldl

tests/ui/fallback_font.sh: | $(BUILD)/tests/ui/test_drawing
tests/ui/embedded.sh: | $(EMBEDDED) $(WHERE)
tests/ui/jalv.sh: | $(WHERE)

PICTURES += docs/images/window.png docs/images/window-modulation.png
docs/images/window.png: $(PICTURE) tests/ui/butterfly.swipple
	$(PICTURE) $@ 0 1.5 4.7 tests/ui/butterfly.swipple
docs/images/window-modulation.png: $(PICTURE) tests/ui/butterfly.swipple
	$(PICTURE) $@ 2 1 8 tests/ui/butterfly.swipple
endif
