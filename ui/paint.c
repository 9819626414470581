// Finds what has changed, and draws that over a cached picture of what never does.
#include "ui/relevance.h"
#include "ui/state.h"

static Digest widget_digest(const Panel *panel, const Widget *widget) {
  Digest digest = widget->kind->digest ? widget->kind->digest(panel, widget) : 1;
  if (widget->kind->press) digest = digest_with(digest, is_hot(panel, widget));
  if (widget->param == PARAM_NONE) return digest;
  digest = digest_with(digest, value_of(panel, widget->param));
  return digest_with(digest, why_inactive(&panel->patch, widget->param) != NULL);
}

static Rect whole_image(const Panel *panel) {
  return (Rect){0, 0, round(PANEL_WIDTH * panel->scale), round(PANEL_HEIGHT * panel->scale)};
}

static Rect in_pixels(const Panel *panel, Rect rect) {
  const double scale = panel->scale, x = floor(rect.x * scale), y = floor(rect.y * scale);
  return (Rect){x, y, ceil((rect.x + rect.w) * scale) - x, ceil((rect.y + rect.h) * scale) - y};
}

static void resize(Panel *panel, double scale) {
  panel->scale = scale;
  const Rect size = whole_image(panel);
  cairo_surface_destroy(panel->image);
  cairo_surface_destroy(panel->backdrop);
  panel->image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)size.w, (int)size.h);
  panel->backdrop = cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)size.w, (int)size.h);
  afterglow_resize(&panel->view.afterglow, STAGE_REACH * scale);
  panel->backdrop_stale = true;
}

static unsigned paint_backdrop(Panel *panel) {
  Canvas canvas = canvas_begin(panel->backdrop, panel->scale);
  set_colour(&canvas, COLOUR_WINDOW);
  cairo_paint(canvas.cairo);
  for (size_t i = 0; i < panel->widget_count; i++) {
    const Widget *widget = &panel->widgets[i];
    if (widget->kind->backdrop) widget->kind->backdrop(&canvas, widget);
  }
  canvas_end(&canvas);
  return canvas.shortened;
}

static void add_damage(const Panel *panel, Damage *damage, Rect area) {
  for (size_t i = 0; i < damage->count; i++)
    if (rect_covers(damage->areas[i], area)) return;
  if (damage->count == PANEL_MOST_DAMAGE) {
    damage->count = 0;
    area = whole_image(panel);
  }
  damage->areas[damage->count++] = area;
}

static void draw_widget(Canvas *canvas, const Panel *panel, const Widget *widget, bool dimmed) {
  widget->kind->draw(canvas, panel, widget);
  if (dimmed) draw_veil(canvas, widget->rect);
}

static void paint_area(Canvas *canvas, const Panel *panel, Rect area) {
  cairo_t *cairo = canvas->cairo;
  cairo_save(cairo);
  cairo_identity_matrix(cairo);
  cairo_rectangle(cairo, area.x, area.y, area.w, area.h);
  cairo_clip(cairo);
  cairo_set_source_surface(cairo, panel->backdrop, 0, 0);
  cairo_paint(cairo);
  cairo_scale(cairo, panel->scale, panel->scale);
  for (size_t i = 0; i < panel->widget_count; i++) {
    const Widget *widget = &panel->widgets[i];
    if (!widget->kind->draw || !rects_overlap(area, in_pixels(panel, widget->rect))) continue;
    const bool in_popup = panel->popup && i >= panel->popup;
    draw_widget(canvas, panel, widget,
                !in_popup && widget->param != PARAM_NONE &&
                    why_inactive(&panel->patch, widget->param));
  }
  cairo_restore(cairo);
}

Damage panel_paint(Panel *panel, double scale) {
  Damage damage = {0};
  settle_layout(panel);
  if (scale != panel->scale) resize(panel, scale);
  if (panel->backdrop_stale) damage.shortened = paint_backdrop(panel);
  if (panel->backdrop_stale || panel->all_damaged) add_damage(panel, &damage, whole_image(panel));
  if (!panel->changed && !damage.count) return damage;
  panel->backdrop_stale = panel->all_damaged = panel->changed = false;

  for (size_t i = 0; i < panel->widget_count; i++) {
    Widget *widget = &panel->widgets[i];
    if (!widget->kind->draw) continue;
    const Digest digest = widget_digest(panel, widget);
    if (digest != widget->drawn) add_damage(panel, &damage, in_pixels(panel, widget->rect));
    widget->drawn = digest;
  }
  Canvas canvas = canvas_begin(panel->image, scale);
  for (size_t i = 0; i < damage.count; i++) paint_area(&canvas, panel, damage.areas[i]);
  canvas_end(&canvas);
  damage.shortened += canvas.shortened;
  return damage;
}

cairo_surface_t *panel_image(const Panel *panel) { return panel->image; }
