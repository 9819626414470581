#include "ui/pages/presets.h"

#include <stdio.h>

#include "core/params/presets.h"
#include "ui/widgets/button.h"
#include "ui/widgets/frame.h"

static bool same_bank(size_t a, size_t b) {
  return strcmp(factory_presets[a].bank, factory_presets[b].bank) == 0;
}

static size_t bank_end(size_t first) {
  size_t end = first;
  while (end < factory_preset_count && same_bank(first, end)) end++;
  return end;
}

void browse_presets(Browser *browser) {
  if (browser->name->preset > 0) {
    for (browser->bank = 0; !same_bank(browser->bank, (size_t)browser->name->preset);)
      browser->bank++;
  } else if (browser->bank == 0 && bank_end(0) < factory_preset_count) {
    browser->bank = bank_end(0); // Init alone would make a poor first sight
  }
  show_page(browser->navigation, PAGE_PRESETS);
}

static void load_preset(const Widget *widget, int index) {
  Browser *browser = widget->subject;
  const Preset *preset = &factory_presets[index];
  for (ParamId id = 0; id < PARAM_COUNT; id++)
    if (param_is_sound(id)) editor_write(widget->editor, id, preset->patch.value[id]);
  patch_name_set(browser->name, preset->name, index, &widget->editor->patch);
  if (browser->audition->latched || choice_of(widget->editor, PARAM_MODE) == MODE_DRONE)
    audition_launch(browser->audition, true);
}

static void step_preset(const Widget *widget, int step) {
  Browser *browser = widget->subject;
  const int count = (int)factory_preset_count, from = browser->name->preset;
  load_preset(widget, from < 0 && step < 0 ? count - 1 : (from + step + count) % count);
  if (browser->navigation->page != PAGE_PRESETS) return;
  browse_presets(browser);
  if (browser->name->preset == 0) browser->bank = 0;
}

static void draw_step(Canvas *canvas, const Widget *widget) {
  const bool hot = is_hot(widget);
  draw_button(canvas, widget->rect, "", false, hot);
  draw_chevron(canvas, rect_centre(widget->rect), widget->index * PI / 2,
               hot ? COLOUR_TEXT : COLOUR_LABEL);
}

static void press_step(const Widget *widget, const Pointer *pointer) {
  (void)pointer;
  step_preset(widget, widget->index);
}

static void draw_name(Canvas *canvas, const Widget *widget) {
  Browser *browser = widget->subject;
  const PatchName *name = browser->name;
  draw_button(canvas, widget->rect, "", false, is_hot(widget));
  Rect room = rect_inset(widget->rect, 12, 0);
  const char *bank = name->preset > 0 ? factory_presets[name->preset].bank : "";
  room.w -= 8 + draw_text(canvas, room, name->edited ? "Edited" : bank, FONT_SMALL, ALIGN_RIGHT,
                          COLOUR_MUTED);
  draw_text(canvas, room, name->text[0] ? name->text : "Custom", FONT_STRONG, ALIGN_LEFT,
            COLOUR_TEXT);
}

static Digest name_digest(const Widget *widget) {
  Browser *browser = widget->subject;
  return digest_with(digest_with_text(browser->name->edited, browser->name->text),
                     browser->name->preset);
}

static void press_name(const Widget *widget, const Pointer *pointer) {
  Browser *browser = widget->subject;
  (void)pointer;
  if (browser->navigation->page == PAGE_PRESETS)
    leave_page(browser->navigation);
  else
    browse_presets(browser);
}

static void scroll_name(const Widget *widget, const Pointer *pointer) {
  step_preset(widget, -wheel_step(pointer));
}

static void draw_bank(Canvas *canvas, const Widget *widget) {
  Browser *browser = widget->subject;
  const size_t first = (size_t)widget->index;
  const bool chosen = browser->bank == first;
  const Rect room = rect_inset(widget->rect, 10, 0);
  char count[LABEL_SIZE];
  snprintf(count, sizeof count, "%zu", bank_end(first) - first);
  draw_row(canvas, widget->rect, chosen, is_hot(widget));
  draw_text(canvas, room, widget->label, FONT_STRONG, ALIGN_LEFT,
            chosen ? COLOUR_AMBER : COLOUR_LABEL);
  draw_text(canvas, room, count, FONT_SMALL, ALIGN_RIGHT, COLOUR_MUTED);
}

static void press_bank(const Widget *widget, const Pointer *pointer) {
  Browser *browser = widget->subject;
  (void)pointer;
  browser->bank = (size_t)widget->index;
  show_page(browser->navigation, PAGE_PRESETS);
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
static void draw_preset(Canvas *canvas, const Widget *widget) {
  Browser *browser = widget->subject;
  const bool chosen = browser->name->preset == widget->index;
  const Rect room = rect_inset(widget->rect, 10, 0);
  char first[FIELD_SIZE];
  const char *hint[] = {
      first, break_line(canvas, room.h >= HINTED_ROW ? widget->help : "", room.w, first)};
  const int lines = (hint[0][0] != '\0') + (hint[1][0] != '\0');
  const double top = (room.h - NAME_LINE - lines * HINT_LINE) / 2;
  draw_box(canvas, rect_band(room, 0, 1), 0, COLOUR_RAISED);
  draw_row(canvas, rect_inset(widget->rect, 0, 3), chosen, is_hot(widget));
  draw_text(canvas, rect_band(room, top, NAME_LINE), widget->label, FONT_STRONG, ALIGN_LEFT,
            chosen ? COLOUR_AMBER : COLOUR_TEXT);
  for (int i = 0; i < 2; i++)
    draw_text(canvas, rect_band(room, top + NAME_LINE + i * HINT_LINE, HINT_LINE), hint[i],
              FONT_SMALL, ALIGN_LEFT, chosen ? COLOUR_LABEL : COLOUR_MUTED);
}

static Digest preset_digest(const Widget *widget) {
  Browser *browser = widget->subject;
  return browser->name->preset == widget->index;
}

static void press_preset(const Widget *widget, const Pointer *pointer) {
  (void)pointer;
  load_preset(widget, widget->index);
}

void lay_out_presets(const Layout *layout, Browser *browser) {
  const Rect area = PAGE_AREA;
  enum { BANKS_WIDTH = 152, LIST_TOP = 34, BANK_ROW = 36 };
  const Rect banks = {area.x, area.y, BANKS_WIDTH, area.h};
  const Rect list = {area.x + BANKS_WIDTH + 8, area.y, area.w - BANKS_WIDTH - 8, area.h};
  add_widget(layout->tree, &CARD, banks, "Category");
  add_widget(layout->tree, &CARD, list, factory_presets[browser->bank].bank);
  Rect row = rect_band(rect_inset(banks, 4, 0), LIST_TOP, BANK_ROW - 2);
  for (size_t first = 0; first < factory_preset_count; first = bank_end(first)) {
    Widget *widget = add_display(layout, &PRESET_BANK, row, factory_presets[first].bank);
    widget->subject = browser;
    widget->index = (int)first;
    row.y += BANK_ROW;
  }
  const size_t end = bank_end(browser->bank);
  row = rect_band(rect_inset(list, 4, 0), LIST_TOP,
                  fmin(TALL_ROW, floor((list.h - LIST_TOP - 4) / (double)(end - browser->bank))));
  for (size_t i = browser->bank; i < end; i++) {
    Widget *widget = add_display(layout, &PRESET_ROW, row, factory_presets[i].name);
    widget->subject = browser;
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
