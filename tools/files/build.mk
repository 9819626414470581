# libfiles.a needs only libc and the core. Preset lookup needs lilv, so it is linked apart.
LILV_SOURCES := tools/files/preset_lookup.c tools/files/lv2_preset.c
FILES_SOURCES := $(filter-out $(LILV_SOURCES),$(wildcard tools/files/*.c))
FILES_LIB := $(BUILD)/libfiles.a

$(FILES_LIB): $(call objects,$(FILES_SOURCES))
	rm -f $@ && $(AR) rcs $@ $^

# A program that links it adds lilv-0 to its PACKAGES.
PRESET_LOOKUP := $(call objects,$(LILV_SOURCES))
$(PRESET_LOOKUP): PACKAGES := lilv-0
