JUDGE_EXPORTS := $(BUILD)/tests/hosts/judge_exports
TESTS += tests/hosts/ardour.sh $(BUILD)/tests/hosts/test_carla tests/hosts/lv2lint.sh

$(JUDGE_EXPORTS): PACKAGES := cmocka sndfile
$(JUDGE_EXPORTS): $(call objects,tests/hosts/judge_exports.c tests/engine/measure.c)
	$(LINK)
tests/hosts/ardour.sh: $(JUDGE_EXPORTS)

$(BUILD)/tests/hosts/test_carla: PACKAGES := cmocka
$(BUILD)/tests/hosts/test_carla: $(call objects,tests/hosts/test_carla.c) $(CORE_LIB)
	$(LINK) -ldl

ifneq ($(WITH_UI),0)
TESTS += tests/hosts/ardour_touch.sh
tests/hosts/ardour_touch.sh: $(BUILD)/tests/ui/where
endif
