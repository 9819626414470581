#include "ui/toolkit/field.h"

#include <stdio.h>

void field_set(Field *field, const char *text) {
  snprintf(field->text, sizeof field->text, "%s", text);
  field->selected = text[0] != '\0';
}

static size_t encode_utf8(uint32_t code, char bytes[4]) {
  const size_t size = 1U + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  for (size_t i = size - 1; i > 0; i--, code >>= 6) bytes[i] = (char)(0x80 | (code & 0x3f));
  bytes[0] = (char)(size == 1 ? code : code | 0xff00U >> size);
  return size;
}

void field_key(Field *field, uint32_t key) {
  if (key != KEY_BACKSPACE && (key < ' ' || key == 0x7f || key >= KEY_UP)) return;
  if (field->selected) field_set(field, "");
  if (key == KEY_BACKSPACE) {
    text_drop_last(field->text);
    return;
  }
  const size_t length = strlen(field->text);
  if (length + 5 <= sizeof field->text)
    field->text[length + encode_utf8(key, field->text + length)] = '\0';
}

Digest field_digest(const Field *field) { return digest_with_text(field->selected, field->text); }

// Text that is too long runs out to the left, so that the caret stays in sight.
void draw_field(Canvas *canvas, Rect rect, const Field *field, Align align) {
  draw_box(canvas, rect, 5, COLOUR_WELL);
  draw_outline(canvas, rect, 5, COLOUR_AMBER);
  const Rect room = rect_inset(rect, align == ALIGN_LEFT ? 10 : 4, 0);
  const double width = text_width(canvas, field->text, FONT_BODY), spare = room.w - width;
  const Rect text = {room.x + fmin(spare * (int)align / 2, spare), rect_centre(rect).y - 7,
                     width + 1, 14};
  cairo_save(canvas->cairo);
  cairo_rectangle(canvas->cairo, room.x - 2, room.y, room.w + 4, room.h);
  cairo_clip(canvas->cairo);
  if (field->selected)
    draw_box(canvas, rect_inset(text, -1, 0), 2, faded(COLOUR_AMBER, 0.3));
  else
    draw_box(canvas, (Rect){text.x + text.w, text.y, 1, text.h}, 0, COLOUR_AMBER);
  draw_text(canvas, text, field->text, FONT_BODY, ALIGN_LEFT, COLOUR_TEXT);
  cairo_restore(canvas->cairo);
}
