ifneq ($(WITH_UI),0)
# The panel needs cairo alone. A program that shows it links X11_OBJECT too.
X11_OBJECT := $(call objects,ui/host/x11_window.c)
LV2_WINDOW_OBJECT := $(call objects,ui/host/lv2_window.c)
PANEL_OBJECTS := $(call objects,$(filter-out ui/host/%,$(wildcard ui/*.c ui/*/*.c)))
WINDOW := $(BUNDLE)/swipple_ui.so
ALL += $(WINDOW)

$(PANEL_OBJECTS): PACKAGES := cairo
$(X11_OBJECT): PACKAGES := cairo x11
$(WINDOW): PACKAGES := cairo x11 lv2
# Cairo and fontconfig keep caches that unloading would leak at every reopening: hence nodelete.
$(WINDOW): $(LV2_WINDOW_OBJECT) $(X11_OBJECT) $(PANEL_OBJECTS) $(CORE_LIB) ui/host/exports.map
	$(LINK) -shared -Wl,--version-script=ui/host/exports.map -z nodelete $(NO_UNDEFINED)
endif
