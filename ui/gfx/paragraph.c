// Text of several lines, for ui/gfx/canvas.h.
#include <stdio.h>
#include <string.h>

#include "ui/gfx/canvas.h"

enum { MOST_LINES = 8, LINE_BYTES = 512 };

// Takes as many words as fit, and at least one. Returns the rest.
static const char *take_line(Canvas *canvas, const char *text, TextStyle font, double width,
                             char line[LINE_BYTES]) {
  size_t end = strlen(text);
  for (;;) {
    snprintf(line, LINE_BYTES, "%.*s", (int)end, text);
    const char *space = strrchr(line, ' ');
    if (!space || text_width(canvas, line, font) <= width)
      return text + end + strspn(text + end, " ");
    end = (size_t)(space - line);
  }
}

void draw_paragraph(Canvas *canvas, Rect box, const char *text, TextStyle font, double pitch,
                    Colour colour) {
  const int most = (int)clamp(box.h / pitch, 1, MOST_LINES);
  char lines[MOST_LINES][LINE_BYTES];
  int count = 0;
  while (*text && count < most - 1) text = take_line(canvas, text, font, box.w, lines[count++]);
  if (*text) snprintf(lines[count++], LINE_BYTES, "%s", text);
  for (int i = 0; i < count; i++)
    draw_text(canvas, rect_band(box, box.h / 2 + (i - count / 2.0) * pitch, pitch), lines[i], font,
              ALIGN_LEFT, colour);
}
