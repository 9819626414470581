CORE_SOURCES := $(wildcard core/*.c core/kernel/*.c)
CORE_LIB := $(BUILD)/libswipple.a

$(CORE_LIB): $(call objects,$(CORE_SOURCES))
	rm -f $@ && $(AR) rcs $@ $^
