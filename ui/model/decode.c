#include "ui/model/decode.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_GROWTH = 3 }; // in UTF-8, a dash of Windows-1252 takes three bytes

// Into `utf8`, whose size then replaces `size`. False if the bytes are not in this encoding.
static bool convert(const char *encoding, const void *bytes, size_t *size, char *utf8) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if ((intptr_t)converter == -1) return false;
  char *from = (char *)bytes, *to = utf8;
  size_t left = *size, room = MOST_GROWTH * left;
  const bool whole = iconv(converter, &from, &left, &to, &room) != (size_t)-1;
  iconv_close(converter);
  if (whole) *size = (size_t)(to - utf8);
  return whole;
}

char *decode_saved_text(const void *bytes, size_t size, Error *error) {
  const bool wide = size >= 2 && (!memcmp(bytes, "\xff\xfe", 2) || !memcmp(bytes, "\xfe\xff", 2));
  char *utf8 = malloc(MOST_GROWTH * size + 1);
  const bool converted = utf8 && (convert(wide ? "UTF-16" : "UTF-8", bytes, &size, utf8) ||
                                  convert("WINDOWS-1252", bytes, &size, utf8));
  char *text = text_from_utf8(converted ? utf8 : bytes, size, error);
  free(utf8);
  return text;
}
