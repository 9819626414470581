CORE_SOURCES := $(wildcard core/*.c core/kernel/*.c)
CORE_LIB := $(BUILD)/libswipple.a

ifeq ($(filter x86_64%,$(shell $(CC) -dumpmachine)),)
CORE_SOURCES := $(filter-out core/kernel/avx2_%,$(CORE_SOURCES))
endif

# Two vectors are passed as one, but only to inlined functions, so their calling convention is moot.
$(BUILD)/obj/core/kernel/baseline_%.o: OBJECT_FLAGS := -Wno-psabi
$(BUILD)/obj/core/kernel/avx2_%.o: OBJECT_FLAGS := -Wno-psabi -mavx2

$(CORE_LIB): $(call objects,$(CORE_SOURCES))
	rm -f $@ && $(AR) rcs $@ $^
