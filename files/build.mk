# What the window and the programs both read and write. It needs only libc and the core.
FILES_LIB := $(BUILD)/libfiles.a

$(FILES_LIB): $(call objects,$(wildcard files/*.c))
	$(ARCHIVE)
