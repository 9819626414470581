PLUGIN_OBJECTS := $(call objects,$(wildcard plugin/*.c))
PLUGIN := $(BUNDLE)/swipple.so
ALL += $(PLUGIN)

# A sanitizer's runtime comes from the host program, so only then may symbols stay undefined.
NO_UNDEFINED := $(if $(findstring -fsanitize,$(CFLAGS)),,-z defs)

$(PLUGIN): PACKAGES := lv2
$(PLUGIN): $(PLUGIN_OBJECTS) $(CORE_LIB) plugin/exports.map
	$(LINK) -shared -Wl,--version-script=plugin/exports.map -z now $(NO_UNDEFINED)

# Both plugins without the window; ttl/build.mk adds their description.
.PHONY: plugins
plugins: $(PLUGIN)
