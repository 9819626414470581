DEMO := $(BUILD)/swipple-demo.wav

$(BUILD)/tools/demo: PACKAGES := sndfile
$(BUILD)/tools/demo: $(call objects,$(wildcard tools/demo/*.c)) $(CORE_LIB)
	$(LINK)

$(DEMO): $(BUILD)/tools/demo
	$< $@
