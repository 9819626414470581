# The bundle's Turtle. `make generate` writes the files here, and the build writes the presets'.
MANIFEST_PARTS := ttl/manifest.ttl $(GENERATED)/factory/manifest.ttl \
                  $(if $(filter 0,$(WITH_UI)),,ttl/window.ttl)
TURTLE := $(patsubst ttl/%,$(BUNDLE)/%,$(filter-out ttl/window.ttl,$(wildcard ttl/*.ttl))) \
          $(patsubst %.swipple,$(BUNDLE)/%.ttl,$(wildcard presets/*.swipple))
ALL += $(TURTLE)
plugins: $(TURTLE)

# Checked every time, since WITH_UI may have changed.
$(BUNDLE)/manifest.ttl: $(FACTORY_TABLE) FORCE
	@mkdir -p $(@D)
	@cat $(MANIFEST_PARTS) | cmp -s - $@ || cat $(MANIFEST_PARTS) >$@
	@rm -f $(filter-out $(TURTLE),$(wildcard $(BUNDLE)/presets/*.ttl))

$(BUNDLE)/presets/%.ttl: $(FACTORY_TABLE)
	@mkdir -p $(@D) && cp $(GENERATED)/factory/presets/$*.ttl $@

$(BUNDLE)/%.ttl: ttl/%.ttl
	@mkdir -p $(@D) && cp $< $@
