// The factory presets: the bar in the header, the browser, and the name of the present values.
#include <stdio.h>

#include "core/params/presets.h"
#include "ui/state.h"

static const float SAME_TRAVEL = 1e-4f; // hosts round the values that they save

static bool sounds_alike(const Patch *a, const Patch *b) {
  for (ParamId id = 0; id < PARAM_COUNT; id++)
    if (param_is_sound(id) && a->value[id] != b->value[id] &&
        fabsf(param_to_normalised(id, a->value[id]) - param_to_normalised(id, b->value[id])) >
            SAME_TRAVEL)
      return false;
  return true;
}

static void name_patch(Panel *panel, const char *name, int preset) {
  panel->name = (PatchName){.preset = preset, .named = panel->patch};
  snprintf(panel->name.text, sizeof panel->name.text, "%s", name);
  panel->changed = true;
}

void panel_name_patch(Panel *panel, const char *path) {
  const char *slash = strrchr(path, '/');
  name_patch(panel, slash ? slash + 1 : path, -1);
  if (has_patch_ending(panel->name.text)) *strrchr(panel->name.text, '.') = '\0';
}

// The host loads presets by itself and says only the values, so they are known by those.
void recognise_patch(Panel *panel) {
  PatchName *name = &panel->name;
  name->stale = false;
  name->edited = name->text[0] && !sounds_alike(&panel->patch, &name->named);
  panel->changed = true;
  if (name->text[0] && !name->edited) return;
  for (size_t i = 0; i < factory_preset_count; i++)
    if (sounds_alike(&panel->patch, &factory_presets[i].patch)) {
      name_patch(panel, factory_presets[i].name, (int)i);
      return;
    }
}

static bool same_bank(size_t a, size_t b) {
  return strcmp(factory_presets[a].bank, factory_presets[b].bank) == 0;
}

static size_t bank_end(size_t first) {
  size_t end = first;
  while (end < factory_preset_count && same_bank(first, end)) end++;
  return end;
}

void browse_presets(Panel *panel) {
  if (panel->name.preset > 0) {
    for (panel->bank = 0; !same_bank(panel->bank, (size_t)panel->name.preset);) panel->bank++;
  } else if (panel->bank == 0 && bank_end(0) < factory_preset_count) {
    panel->bank = bank_end(0); // Init alone would make a poor first sight
  }
  show_page(panel, PAGE_PRESETS);
}

static void load_preset(Panel *panel, int index) {
  const Preset *preset = &factory_presets[index];
  for (ParamId id = 0; id < PARAM_COUNT; id++)
    if (param_is_sound(id)) write_control(panel, id, preset->patch.value[id]);
  name_patch(panel, preset->name, index);
  if (panel->audition.latched || choice_of(panel, PARAM_MODE) == MODE_DRONE)
    audition_release_pose(panel);
}

static void step_preset(Panel *panel, int step) {
  const int count = (int)factory_preset_count, from = panel->name.preset;
  load_preset(panel, from < 0 && step < 0 ? count - 1 : (from + step + count) % count);
  if (panel->page != PAGE_PRESETS) return;
  browse_presets(panel);
  if (panel->name.preset == 0) panel->bank = 0;
}

static void draw_step(Canvas *canvas, const Panel *panel, const Widget *widget) {
  const bool hot = is_hot(panel, widget);
  draw_button(canvas, widget->rect, "", false, hot);
  draw_chevron(canvas, rect_centre(widget->rect), widget->index * PI / 2,
               hot ? COLOUR_TEXT : COLOUR_LABEL);
}

static void press_step(Panel *panel, const Widget *widget, const Pointer *pointer) {
  (void)pointer;
  step_preset(panel, widget->index);
}

static void draw_name(Canvas *canvas, const Panel *panel, const Widget *widget) {
  const PatchName *name = &panel->name;
  draw_button(canvas, widget->rect, "", false, is_hot(panel, widget));
  Rect room = rect_inset(widget->rect, 12, 0);
  const char *bank = name->preset > 0 ? factory_presets[name->preset].bank : "";
  room.w -= 8 + draw_text(canvas, room, name->edited ? "Edited" : bank, FONT_SMALL, ALIGN_RIGHT,
                          COLOUR_MUTED);
  draw_text(canvas, room, name->text[0] ? name->text : "Custom", FONT_STRONG, ALIGN_LEFT,
            COLOUR_TEXT);
}

static Digest name_digest(const Panel *panel, const Widget *widget) {
  (void)widget;
  return digest_with(digest_with_text(panel->name.edited, panel->name.text), panel->name.preset);
}

static void press_name(Panel *panel, const Widget *widget, const Pointer *pointer) {
  (void)widget, (void)pointer;
  if (panel->page == PAGE_PRESETS)
    show_page(panel, panel->last_tab);
  else
    browse_presets(panel);
}

static void scroll_name(Panel *panel, const Widget *widget, const Pointer *pointer) {
  (void)widget;
  step_preset(panel, -wheel_step(pointer));
}

static void draw_bank(Canvas *canvas, const Panel *panel, const Widget *widget) {
  const size_t first = (size_t)widget->index;
  const bool chosen = panel->bank == first;
  const Rect room = rect_inset(widget->rect, 10, 0);
  char count[LABEL_SIZE];
  snprintf(count, sizeof count, "%zu", bank_end(first) - first);
  draw_row(canvas, widget->rect, chosen, is_hot(panel, widget));
  draw_text(canvas, room, widget->label, FONT_STRONG, ALIGN_LEFT,
            chosen ? COLOUR_AMBER : COLOUR_LABEL);
  draw_text(canvas, room, count, FONT_SMALL, ALIGN_RIGHT, COLOUR_MUTED);
}

static void press_bank(Panel *panel, const Widget *widget, const Pointer *pointer) {
  (void)pointer;
  panel->bank = (size_t)widget->index;
  show_page(panel, PAGE_PRESETS);
}

// Copies as many words as fit into `first`, and returns the rest.
static const char *break_line(Canvas *canvas, const char *text, double width,
                              char first[FIELD_SIZE]) {
  snprintf(first, FIELD_SIZE, "%s", text);
  for (char *space; text_width(canvas, first, FONT_SMALL) > width && (space = strrchr(first, ' '));)
    *space = '\0';
  const char *rest = text + strlen(first);
  return rest + (*rest == ' ');
}

enum { TALL_ROW = 72, HINTED_ROW = 54, NAME_LINE = 20, HINT_LINE = 15 };

// A crowded bank leaves its hints to the help line.
static void draw_preset(Canvas *canvas, const Panel *panel, const Widget *widget) {
  const bool chosen = panel->name.preset == widget->index;
  const Rect room = rect_inset(widget->rect, 10, 0);
  char first[FIELD_SIZE];
  const char *hint[] = {
      first, break_line(canvas, room.h >= HINTED_ROW ? widget->help : "", room.w, first)};
  const int lines = (hint[0][0] != '\0') + (hint[1][0] != '\0');
  const double top = (room.h - NAME_LINE - lines * HINT_LINE) / 2;
  draw_box(canvas, rect_band(room, 0, 1), 0, COLOUR_RAISED);
  draw_row(canvas, rect_inset(widget->rect, 0, 3), chosen, is_hot(panel, widget));
  draw_text(canvas, rect_band(room, top, NAME_LINE), widget->label, FONT_STRONG, ALIGN_LEFT,
            chosen ? COLOUR_AMBER : COLOUR_TEXT);
  for (int i = 0; i < 2; i++)
    draw_text(canvas, rect_band(room, top + NAME_LINE + i * HINT_LINE, HINT_LINE), hint[i],
              FONT_SMALL, ALIGN_LEFT, chosen ? COLOUR_LABEL : COLOUR_MUTED);
}

static Digest preset_digest(const Panel *panel, const Widget *widget) {
  return panel->name.preset == widget->index;
}

static void press_preset(Panel *panel, const Widget *widget, const Pointer *pointer) {
  (void)pointer;
  load_preset(panel, widget->index);
}

void lay_out_presets(Panel *panel, Rect area) {
  enum { BANKS_WIDTH = 152, TOP = 34, BANK_ROW = 36 };
  const Rect banks = {area.x, area.y, BANKS_WIDTH, area.h};
  const Rect list = {area.x + BANKS_WIDTH + 8, area.y, area.w - BANKS_WIDTH - 8, area.h};
  add_widget(panel, &CARD, banks, "Category");
  add_widget(panel, &CARD, list, factory_presets[panel->bank].bank);
  Rect row = rect_band(rect_inset(banks, 4, 0), TOP, BANK_ROW - 2);
  for (size_t first = 0; first < factory_preset_count; first = bank_end(first)) {
    add_widget(panel, &PRESET_BANK, row, factory_presets[first].bank)->index = (int)first;
    row.y += BANK_ROW;
  }
  const size_t end = bank_end(panel->bank);
  row = rect_band(rect_inset(list, 4, 0), TOP,
                  fmin(TALL_ROW, floor((list.h - TOP - 4) / (double)(end - panel->bank))));
  for (size_t i = panel->bank; i < end; i++) {
    Widget *widget = add_widget(panel, &PRESET_ROW, row, factory_presets[i].name);
    widget->index = (int)i;
    widget->help = factory_presets[i].hint;
    row.y += row.h;
  }
}

const WidgetKind PRESET_STEP = {.draw = draw_step, .press = press_step};
const WidgetKind PRESET_NAME = {
    .draw = draw_name, .digest = name_digest, .press = press_name, .wheel = scroll_name};
const WidgetKind PRESET_BANK = {.draw = draw_bank, .press = press_bank};
const WidgetKind PRESET_ROW = {.draw = draw_preset, .digest = preset_digest, .press = press_preset};
