ifneq ($(WITH_UI),0)
PANEL_RIG := $(call objects,tests/ui/rig.c) $(PANEL_OBJECTS)
PICTURE := $(BUILD)/tests/ui/picture
$(call objects,$(wildcard tests/ui/*.c)): PACKAGES := cairo
$(PICTURE): PACKAGES := cairo
$(PICTURE): $(call objects,tests/ui/picture.c) $(PANEL_RIG) $(BUILD)/libfiles.a $(CORE_LIB)
	$(LINK)
endif
