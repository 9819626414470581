# libfiles.a needs only libc and the core. Preset lookup needs lilv, so it is linked apart.
FILES_SOURCES := $(filter-out %/preset_lookup.c,$(wildcard tools/files/*.c))
FILES_LIB := $(BUILD)/libfiles.a

$(FILES_LIB): $(call objects,$(FILES_SOURCES))
	rm -f $@ && $(AR) rcs $@ $^
