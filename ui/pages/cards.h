// The grid on which the pages stand, and cards of controls on it. A page has seven columns and four
// rows.
#ifndef UI_PAGES_CARDS_H
#define UI_PAGES_CARDS_H

#include "ui/pages/size.h"
#include "ui/toolkit/tree.h"

enum {
  MARGIN = 12,
  GAP = 8,
  TOP = 52,
  ROW = 140,
  TITLE = 32,
  COLUMN = 80,
  COLUMNS = 7,
  PAGE_WIDTH = COLUMNS * COLUMN - GAP,
  RAIL_X = PANEL_WIDTH - MARGIN - COLUMN + GAP,
  PAGE_X = RAIL_X - GAP - PAGE_WIDTH,
  PAGE_HEIGHT = 4 * ROW + 3 * GAP,
  LEFT_WIDTH = PAGE_X - GAP - MARGIN,
  STAGE_HEIGHT = 3 * ROW + 2 * GAP,
  STAGE_WIDTH = 468
};

#define PAGE_AREA ((Rect){PAGE_X, TOP, PAGE_WIDTH, PAGE_HEIGHT})

// Where widgets are added, and what the controls among them are bound to.
typedef struct {
  WidgetTree *tree;
  Editor *editor;
  const Telemetry *telemetry;
} Layout;

// A widget that reads the controls and the telemetry.
Widget *add_display(const Layout *layout, const WidgetKind *kind, Rect rect, const char *label);
// One that sets a control. Its label is the control's name, less the start that is `implied`.
Widget *add_control(const Layout *layout, const WidgetKind *kind, Rect rect, ParamId id,
                    const char *implied);

// A card being filled, from left to right.
typedef struct {
  const Layout *layout;
  Rect rect;
  int columns; // of cells
  double next_x;
  const char *implied; // the start of its controls' names, which the title makes needless
} Card;

Card add_card_at(const Layout *layout, Rect rect, const char *title, const char *implied);
Card add_card(const Layout *layout, int row, int column, int columns, const char *title,
              const char *implied);
// Titled by the group's name.
Card add_group(const Layout *layout, int row, int column, int columns, ParamGroup group,
               const char *implied);
// As wide as the page and two rows high: so many cells, and a wide graph under them.
Card add_tall_group(const Layout *layout, int row, int cells, ParamGroup group,
                    const char *implied);

// A list of controls, which ends with PARAM_NONE and lives as long as the block it stands in.
#define CONTROLS(...) ((const ParamId[]){__VA_ARGS__, PARAM_NONE})

Rect next_cell(Card *card, int columns);
// Fills the next cells, each with a knob, a switch or a short list, as suits its control.
void add_cells(Card *card, const ParamId *controls);
// A knob with a label of its own.
void add_knob_as(Card *card, ParamId id, const char *label);
// The place for a menu or a button in the title's line, `right` units from the card's right edge.
Rect title_slot(const Card *card, double right, double width);
void add_title_menu(Card *card, ParamId id);
// At the card's right end. `shown` must outlive the widget.
Widget *add_graph(Card *card, const WidgetKind *kind, int columns, const ParamId *shown);
Widget *add_wide_graph(Card *card, const WidgetKind *kind, const ParamId *shown);
// Four knobs, and their graph in the rest of the card. `stages` is as ENVELOPE_GRAPH takes it.
void add_envelope(Card *card, ModSource source, const ParamId *stages);

#endif
