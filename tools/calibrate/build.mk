CALIBRATE := $(BUILD)/tools/calibrate

$(CALIBRATE): $(call objects,tools/calibrate/calibrate.c) $(CORE_LIB)
	$(LINK)

# Run it after changing how the pendulum is driven. It changes the level of saved sounds.
.PHONY: calibrate
calibrate: $(CALIBRATE)
	$(CALIBRATE) > $(BUILD)/level_table.inc
	mv $(BUILD)/level_table.inc core/voice/level_table.inc
