# Each folder's build.mk adds its own targets, and appends to ALL and TESTS.
BUILD ?= build
BUNDLE := $(BUILD)/lv2/swipple.lv2
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

WARNINGS := -Wall -Wextra -Wconversion -Wshadow
# After the user's flags: one fused or reordered operation makes a different take.
EXACT := -fno-fast-math -ffp-contract=off -fno-math-errno
COMPILE = $(CC) -std=c11 -D_XOPEN_SOURCE=700 -I. $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $(EXACT) \
          -fPIC -fvisibility=hidden

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
# PACKAGES holds a target's pkg-config names.
package_cflags = $(if $(PACKAGES),$(shell $(PKG_CONFIG) --cflags $(PACKAGES)))
package_libs = $(if $(PACKAGES),$(shell $(PKG_CONFIG) --libs $(PACKAGES)))
LINK = mkdir -p $(@D) && $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o,$^) $(filter %.a,$^) $(package_libs) -lm

ALL :=
TESTS :=
.DEFAULT_GOAL := all
.SECONDARY:
include core/build.mk $(filter-out core/build.mk,$(wildcard */build.mk */*/build.mk))

.PHONY: all check clean
all: $(ALL)

check: all $(TESTS)
	@set -e; for test in $(TESTS); do BUILD=$(BUILD) $$test; done

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) $(OBJECT_FLAGS) $(package_cflags) -MMD -MP -c $< -o $@

clean:
	rm -rf $(BUILD)

-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d)
