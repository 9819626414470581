#include "ui/pages/slots.h"

#include <stdio.h>

#include "ui/model/relevance.h"
#include "ui/widgets/frame.h"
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

void lay_out_slots(const Layout *layout) {
  const Rect card = PAGE_AREA;
  add_widget(layout->tree, &CARD, card, "");
  add_widget(layout->tree, &HEADING, (Rect){card.x + 36, card.y, 140, TITLE}, "Source");
  add_widget(layout->tree, &HEADING, (Rect){card.x + 202, card.y, 140, TITLE}, "Target");
  add_widget(layout->tree, &HEADING, (Rect){card.x + 344, card.y, 140, TITLE}, "Amount");
  const double pitch = fmin(45, floor((card.h - TITLE - 8) / MOD_SLOTS)), height = 30;
  for (int slot = 0; slot < MOD_SLOTS; slot++) {
    const double x = card.x, y = card.y + TITLE + 6 + slot * pitch;
    const ModSlotParams *params = &mod_slot_params[slot];
    add_display(layout, &SLOT, (Rect){x + 8, y, 196, height}, "")->index = slot;
    add_control(layout, &MENU, (Rect){x + 38, y, 142, height}, params->source, "");
    add_control(layout, &MENU, (Rect){x + 204, y, 136, height}, params->target, "");
    add_control(layout, &SLIDER, (Rect){x + 348, y, 194, height}, params->amount, "");
  }
}
