#include "ui/gfx/utf8.h"

#include <stdbool.h>

static bool is_continuation(char byte) { return ((unsigned char)byte & 0xc0) == 0x80; }

size_t utf8_read(const char *text, uint32_t *code) {
  static const uint32_t SMALLEST[] = {0, 0x20, 0xa0, 0x800, 0x10000};
  const unsigned lead = (unsigned char)text[0];
  if (is_continuation(text[0]) || lead > 0xf4) return 0;
  const size_t size = 1U + (lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0);
  uint32_t c = size == 1 ? lead : lead & (0xffU >> (size + 1));
  for (size_t i = 1; i < size; i++) {
    if (!is_continuation(text[i])) return 0;
    c = c << 6 | ((unsigned char)text[i] & 0x3fU);
  }
  *code = c;
  const bool surrogate = c >= 0xd800 && c <= 0xdfff;
  const bool noncharacter = (c >= 0xfdd0 && c <= 0xfdef) || (c & 0xfffe) == 0xfffe;
  return c >= SMALLEST[size] && c != 0x7f && c <= 0x10ffff && !surrogate && !noncharacter ? size
                                                                                          : 0;
}

size_t utf8_write(uint32_t code, char bytes[UTF8_MOST_BYTES]) {
  const size_t size = 1U + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  for (size_t i = size - 1; i > 0; i--, code >>= 6) bytes[i] = (char)(0x80 | (code & 0x3f));
  bytes[0] = (char)(size == 1 ? code : code | 0xff00U >> size);
  return size;
}

size_t utf8_before(const char *text, size_t place) {
  while (place > 0 && is_continuation(text[--place])) continue;
  return place;
}

size_t utf8_after(const char *text, size_t place) {
  while (text[place] && is_continuation(text[++place])) continue;
  return place;
}
