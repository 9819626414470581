#include "ui/pages/header.h"

#include "ui/widgets/frame.h"
#include "ui/widgets/keyboard.h"

static void draw_tab(Canvas *canvas, const Widget *widget) {
  const Browser *browser = widget->subject;
  const bool chosen = (int)browser->navigation->page == widget->index;
  const Rect r = widget->rect;
  const double width =
      draw_text(canvas, rect_band(r, 0, 30), widget->label, FONT_STRONG, ALIGN_CENTRE,
                chosen || is_hot(widget) ? COLOUR_TEXT : COLOUR_MUTED);
  if (chosen)
    draw_box(canvas, rect_inset(rect_band(r, 30, 2), (r.w - width) / 2 - 4, 0), 1, COLOUR_AMBER);
}

static void open_tab(const Widget *widget, const Pointer *pointer) {
  (void)pointer;
  Browser *browser = widget->subject;
  if (widget->index == PAGE_PRESETS)
    browse_presets(browser);
  else
    show_page(browser->navigation, (Page)widget->index);
}

const WidgetKind TAB = {.draw = draw_tab, .press = open_tab};

enum { Y = 11, HEIGHT = 30 };

static void add_tabs(const Layout *layout, Browser *browser, bool has_more) {
  static const char *const TABS[] = {"Sound", "Physics", "Modulation", "Play", "More", "Presets"};
  Rect rect = {PAGE_X, Y, PAGE_WIDTH / (double)(PAGE_PRESETS + has_more), TOP - Y - 4};
  for (int page = 0; page <= PAGE_PRESETS; page++) {
    if (page == PAGE_MORE && !has_more) continue;
    Widget *tab = add_widget(layout->tree, &TAB, rect, TABS[page]);
    tab->subject = browser;
    tab->index = page;
    rect.x += rect.w;
  }
}

static Widget *add_part(const Layout *layout, const WidgetKind *kind, double x, double width,
                        const char *label, void *subject) {
  Widget *widget = add_display(layout, kind, (Rect){x, Y, width, HEIGHT}, label);
  widget->subject = subject;
  return widget;
}

void lay_out_header(const Layout *layout, Browser *browser, Files *files, bool has_more) {
  enum { STEP = 30, FILE_WIDTH = 56, AUDITION_WIDTH = 104 };
  add_widget(layout->tree, &LOGO, (Rect){MARGIN, 0, 140, TOP}, "Swipple");
  const double left = MARGIN + 160, audition_x = MARGIN + LEFT_WIDTH - AUDITION_WIDTH;
  double right = audition_x - GAP;
  for (Page page = PAGE_SAVE; files->save && page >= PAGE_OPEN; page--) {
    Widget *button = add_part(layout, &FILE_BUTTON, right - FILE_WIDTH, FILE_WIDTH,
                              page == PAGE_OPEN ? "Open" : "Save", files);
    button->index = (int)page;
    button->help = "Patch files are plain text, which swipple render reads too.";
    right -= FILE_WIDTH + (page == PAGE_OPEN ? GAP : 2);
  }
  add_part(layout, &PRESET_STEP, left, STEP, "Previous preset", browser)->index = -1;
  add_part(layout, &PRESET_NAME, left + STEP + 2, right - left - 2 * STEP - 4, "Preset", browser)
      ->help = "Click to browse the presets by category.";
  add_part(layout, &PRESET_STEP, right - STEP, STEP, "Next preset", browser)->index = 1;
  add_part(layout, &AUDITION, audition_x, AUDITION_WIDTH, "Audition", browser->audition)->help =
      "Holds a note until you click again. In Drone mode it launches the pendulum again.";
  add_tabs(layout, browser, has_more);
}
