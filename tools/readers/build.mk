# What only the programs read. Link it before $(FILES_LIB), with these packages.
READERS_LIB := $(BUILD)/libreaders.a
READER_PACKAGES := lilv-0 icu-i18n icu-uc expat
READER_OBJECTS := $(call objects,$(wildcard tools/readers/*.c))

$(READER_OBJECTS): PACKAGES := $(READER_PACKAGES)
$(READERS_LIB): $(READER_OBJECTS)
	$(ARCHIVE)
