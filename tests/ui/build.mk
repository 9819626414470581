ifneq ($(WITH_UI),0)
PANEL_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/ui/test_*.c))
PICTURE := $(BUILD)/tests/ui/picture
WHERE := $(BUILD)/tests/ui/where
PANEL_BENCHES := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/ui/bench_*.c))
RIGGED := $(PANEL_TESTS) $(PICTURE) $(WHERE) $(PANEL_BENCHES)
EMBEDDED := $(BUILD)/tests/ui/embedded
TESTS += $(PANEL_TESTS) $(addprefix tests/ui/,fallback_font.sh embedded.sh jalv.sh)

$(RIGGED): PACKAGES := $(PANEL_PACKAGES)
$(PANEL_TESTS): PACKAGES += cmocka lilv-0
$(BUILD)/tests/ui/test_map: $(TEST_HOST)
$(RIGGED): $(BUILD)/%: $(BUILD)/obj/%.o $(call objects,tests/ui/rig.c) \
           $(PANEL_OBJECTS) $(FILES_LIB) $(CORE_LIB)
	$(LINK)

$(EMBEDDED): PACKAGES := cairo cmocka lilv-0 x11
$(EMBEDDED): $(call objects,tests/ui/embedded.c) $(TEST_HOST) $(CORE_LIB)
	$(LINK) -ldl

tests/ui/fallback_font.sh: | $(BUILD)/tests/ui/test_drawing
tests/ui/embedded.sh: | $(EMBEDDED) $(WHERE)
tests/ui/jalv.sh: | $(WHERE)

.PHONY: bench-map bench-library
bench-map bench-library: bench-%: $(BUILD)/tests/ui/bench_%
	@$<

PICTURES += $(patsubst %,docs/images/%.png,window window-effects window-modulators window-presets)
docs/images/window.png: $(PICTURE) presets/engine-room.swipple
	$(PICTURE) $@ 1.5 4 presets/engine-room.swipple 'Chaos map'
docs/images/window-effects.png: $(PICTURE) tests/ui/butterfly.swipple
	$(PICTURE) $@ 1 4.7 tests/ui/butterfly.swipple Effects
docs/images/window-modulators.png: $(PICTURE) tests/ui/butterfly.swipple
	$(PICTURE) $@ 1 3 tests/ui/butterfly.swipple Modulators 'Chaos map'
docs/images/window-presets.png: $(PICTURE) presets/edge-of-chaos.swipple
	$(PICTURE) $@ 1 2 presets/edge-of-chaos.swipple Presets
endif
