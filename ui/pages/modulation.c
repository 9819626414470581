#include "ui/pages/modulation.h"

#include <stdio.h>

#include "ui/model/relevance.h"
#include "ui/widgets/frame.h"
#include "ui/widgets/graphs.h"
#include "ui/widgets/knob.h"
#include "ui/widgets/menu.h"

// The slot's number, and the arrow from its source to its target.
static void draw_slot(Canvas *canvas, const Widget *widget) {
  const Rect r = widget->rect;
  const bool active = slot_is_active(&widget->editor->patch, widget->index);
  char number[LABEL_SIZE];
  snprintf(number, sizeof number, "%d", widget->index + 1);
  draw_text(canvas, (Rect){r.x, r.y, 22, r.h}, number, FONT_STRONG, ALIGN_CENTRE,
            active ? COLOUR_TEAL : COLOUR_MUTED);
  draw_chevron(canvas, (Point){r.x + r.w - 12, r.y + r.h / 2}, PI / 2,
               active ? COLOUR_TEAL : COLOUR_LINE);
}

static Digest slot_digest(const Widget *widget) {
  return slot_is_active(&widget->editor->patch, widget->index);
}

const WidgetKind SLOT = {.draw = draw_slot, .digest = slot_digest};

static void add_slots(const Layout *layout, Rect card) {
  add_widget(layout->tree, &CARD, card, "");
  add_widget(layout->tree, &HEADING, (Rect){card.x + 36, card.y, 140, TITLE}, "Source");
  add_widget(layout->tree, &HEADING, (Rect){card.x + 202, card.y, 140, TITLE}, "Target");
  add_widget(layout->tree, &HEADING, (Rect){card.x + 344, card.y, 140, TITLE}, "Amount");
  const double pitch = floor((card.h - TITLE - 8) / MOD_SLOTS), height = fmin(30, pitch - 2);
  for (int slot = 0; slot < MOD_SLOTS; slot++) {
    const double x = card.x, y = card.y + TITLE + 6 + slot * pitch;
    const ModSlotParams *params = &mod_slot_params[slot];
    add_display(layout, &SLOT, (Rect){x + 8, y, 196, height}, "")->index = slot;
    add_control(layout, &MENU, (Rect){x + 38, y, 142, height}, params->source, "");
    add_control(layout, &MENU, (Rect){x + 204, y, 136, height}, params->target, "");
    add_control(layout, &SLIDER, (Rect){x + 348, y, 194, height}, params->amount, "");
  }
}

void lay_out_modulation(const Layout *layout) {
  static const ParamId SHAPE[] = {PARAM_LFO_SHAPE, PARAM_NONE};
  static const ParamId ENVELOPE[] = {PARAM_MOD_ATTACK, PARAM_MOD_DECAY, PARAM_MOD_SUSTAIN,
                                     PARAM_MOD_RELEASE, PARAM_NONE};
  add_slots(layout, rect_band(PAGE_AREA, 0, 2 * ROW + GAP));
  Card card = add_group(layout, 2, 0, 4, GROUP_SWAY, "Sway ");
  add_cells(&card, CONTROLS(PARAM_SWAY_RATE, PARAM_SWAY_CHAOS));
  add_knob_as(&card, PARAM_SWAY_SYNC, "Sync");
  add_graph(&card, &SWAY_GRAPH, 1, NULL);
  card = add_group(layout, 2, 4, 3, GROUP_LFO, "LFO ");
  add_cells(&card, CONTROLS(PARAM_LFO_RATE));
  add_knob_as(&card, PARAM_LFO_SYNC, "Sync");
  add_graph(&card, &LFO_GRAPH, 1, SHAPE);
  add_title_menu(&card, PARAM_LFO_SHAPE);
  add_envelope(layout, 3, ENVELOPE, "Mod ");
}
