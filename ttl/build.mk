# The bundle's Turtle. The files here are generated; see tools/generate/.
MANIFEST_PARTS := ttl/manifest.ttl $(if $(filter 0,$(WITH_UI)),,ttl/window.ttl)
TURTLE := $(patsubst ttl/%,$(BUNDLE)/%,$(filter-out ttl/window.ttl, \
                                                    $(wildcard ttl/*.ttl ttl/presets/*.ttl)))
ALL += $(TURTLE)
plugins: $(TURTLE)

# Checked every time, since WITH_UI may have changed.
$(BUNDLE)/manifest.ttl: $(MANIFEST_PARTS) FORCE
	@mkdir -p $(@D)
	@cat $(MANIFEST_PARTS) | cmp -s - $@ || cat $(MANIFEST_PARTS) >$@
	@rm -f $(filter-out $(TURTLE),$(wildcard $(BUNDLE)/presets/*.ttl))

$(BUNDLE)/%.ttl: ttl/%.ttl
	@mkdir -p $(@D)
	@cp $< $@
