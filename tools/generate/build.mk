GENERATOR := $(BUILD)/tools/generate
GENERATED := $(BUILD)/generated

# Without core/params/presets.c, which is its own product and may be out of date.
$(GENERATOR): $(call objects,$(wildcard tools/generate/*.c)) \
              $(call objects,$(filter-out core/params/presets.c,$(CORE_SOURCES))) $(FILES_LIB)
	$(LINK)

# What the generated files should be, laid out as in the project.
$(GENERATED): $(GENERATOR) FORCE
	@rm -rf $@ && mkdir -p $@/core/params $@/docs $@/ttl/presets
	@$(GENERATOR) $@ presets/*.swipple

.PHONY: generate
generate: $(GENERATED)
	@for file in ttl/presets/*.ttl; do [ -e $(GENERATED)/$$file ] || rm -fv $$file; done
	@mkdir -p ttl/presets
	@for file in $$(cd $(GENERATED) && find * -type f); do \
	  cmp -s $(GENERATED)/$$file $$file || { cp $(GENERATED)/$$file $$file && echo "wrote $$file"; }; \
	done
