JUDGE_EXPORTS := $(BUILD)/tests/hosts/judge_exports
ARDOUR_TESTS := $(addprefix tests/hosts/ardour,.sh _effect.sh _transport.sh _tuning.sh)
TESTS += $(ARDOUR_TESTS) $(BUILD)/tests/hosts/test_carla tests/hosts/lv2lint.sh

$(JUDGE_EXPORTS): PACKAGES := cmocka sndfile
$(JUDGE_EXPORTS): $(call objects,tests/hosts/judge_exports.c tests/engine/measure.c)
	$(LINK)
$(ARDOUR_TESTS): $(JUDGE_EXPORTS)

$(BUILD)/tests/hosts/test_carla: PACKAGES := cmocka
$(BUILD)/tests/hosts/test_carla: $(call objects,tests/hosts/test_carla.c) $(CORE_LIB)
	$(LINK) -ldl

ifneq ($(WITH_UI),0)
TESTS += tests/hosts/ardour_touch.sh
tests/hosts/ardour_touch.sh: $(BUILD)/tests/ui/where
endif
