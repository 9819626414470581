ifneq ($(WITH_UI),0)
# A program that shows the panel links X11_OBJECT too, and so needs WINDOW_PACKAGES.
PANEL_PACKAGES := cairo fontconfig serd-0 lv2
WINDOW_PACKAGES := $(PANEL_PACKAGES) x11 xkbcommon
X11_OBJECT := $(call objects,$(wildcard ui/host/x11_*.c))
LV2_WINDOW_OBJECT := $(call objects,$(wildcard ui/host/lv2_*.c))
PANEL_OBJECTS := $(call objects,$(filter-out ui/host/%,$(wildcard ui/*.c ui/*/*.c)))
WINDOW := $(BUNDLE)/swipple_ui.so
ALL += $(WINDOW)

$(PANEL_OBJECTS): PACKAGES := $(PANEL_PACKAGES)
$(X11_OBJECT) $(LV2_WINDOW_OBJECT) $(WINDOW): PACKAGES := $(WINDOW_PACKAGES)
# Cairo and fontconfig keep caches that unloading would leak at every reopening: hence nodelete.
$(WINDOW): $(LV2_WINDOW_OBJECT) $(X11_OBJECT) $(PANEL_OBJECTS) $(FILES_LIB) $(CORE_LIB) \
           ui/host/exports.map
	$(LINK) -pthread -shared -Wl,--version-script=ui/host/exports.map -z nodelete $(NO_UNDEFINED)
endif
