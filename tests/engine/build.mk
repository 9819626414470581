ENGINE_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/engine/test_*.c))
ENGINE_RIG := $(call objects,tests/engine/rig.c tests/engine/measure.c)
TESTS += $(ENGINE_TESTS) tests/engine/level_table.sh

$(ENGINE_TESTS): PACKAGES := cmocka
$(ENGINE_TESTS): $(BUILD)/%: $(BUILD)/obj/%.o $(ENGINE_RIG) $(CORE_LIB)
	$(LINK)

TESTS += tests/engine/slow_paths.sh
tests/engine/slow_paths.sh: $(BUILD)/tests/engine/slow_paths
$(BUILD)/tests/engine/slow_paths: $(call objects,tests/engine/slow_paths.c) $(CORE_LIB)
	$(LINK)

tests/engine/level_table.sh: | $(BUILD)/tools/calibrate
