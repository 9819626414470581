FX_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/fx/test_*.c))
TESTS += $(FX_TESTS)

$(FX_TESTS): PACKAGES := cmocka lilv-0
$(FX_TESTS): $(BUILD)/%: $(BUILD)/obj/%.o $(CORE_LIB) \
  $(call objects,tests/fx/insert.c tests/fx_bank/material.c tests/plugin/host.c \
                 tests/plugin/world.c tests/engine/rig.c tests/engine/measure.c)
	$(LINK)
