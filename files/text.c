#include "files/text.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NAME = 64 };

static void make_plain(char *text) {
  static const char *const SWAPS[][2] = {{"\r\n", "\n"},  {"\r", "\n"},   {"\ufeff", ""},
                                         {"\u200b", ""},  {"\x1a", ""},   {"\u00a0", " "},
                                         {"\u202f", " "}, {"\u2009", " "}};
  const size_t count = sizeof SWAPS / sizeof *SWAPS;
  char *out = text;
  while (*text) {
    size_t i = (*text >= ' ' && *text <= '~') || *text == '\n' ? count : 0;
    while (i < count &&
           (*text != *SWAPS[i][0] || strncmp(text, SWAPS[i][0], strlen(SWAPS[i][0])) != 0))
      i++;
    if (i == count) {
      *out++ = *text++;
    } else {
      text += strlen(SWAPS[i][0]);
      if (*SWAPS[i][1]) *out++ = *SWAPS[i][1];
    }
  }
  *out = '\0';
}

// The length of the valid UTF-8 character at `at`, or 0 (RFC 3629, section 4).
static size_t character_length(const uint8_t *at, size_t left) {
  if (*at < 0x80) return 1;
  const size_t length = *at < 0xc2 || *at > 0xf4 ? 0 : *at < 0xe0 ? 2 : *at < 0xf0 ? 3 : 4;
  if (!length || length > left) return 0;
  if (at[1] < (*at == 0xe0 ? 0xa0 : *at == 0xf0 ? 0x90 : 0x80)) return 0;
  if (at[1] > (*at == 0xed ? 0x9f : *at == 0xf4 ? 0x8f : 0xbf)) return 0;
  for (size_t i = 2; i < length; i++)
    if (at[i] >> 6 != 2) return 0;
  return length;
}

char *text_from_utf8(const void *bytes, size_t size, Error *error) {
  const uint8_t *at = bytes;
  while (size && !at[size - 1]) size--; // zeros may pad the end, and nothing else
  if (size && memchr(bytes, 0, size)) {
    error_set(error, "this is not a text file; save it as plain text or CSV, in UTF-8");
    return NULL;
  }
  char *text = calloc(2 * size + 1, 1), *out = text;
  if (!text) {
    error_no_memory(error);
    return NULL;
  }
  for (size_t i = 0; i < size;) {
    size_t length = character_length(at + i, size - i);
    if (!length) {
      *out++ = (char)(0xc0 | at[i] >> 6);
      *out++ = (char)(0x80 | (at[i++] & 0x3f));
    }
    while (length--) *out++ = (char)at[i++];
  }
  make_plain(text);
  return text;
}

char *text_trim_padding(char *text) {
  size_t length = strlen(text);
  while (length && strchr(" \t,;", text[length - 1])) length--;
  text[length] = '\0';
  return text + strspn(text, " \t");
}

bool text_ends_with(const char *text, const char *ending) {
  const size_t length = strlen(text), size = strlen(ending);
  return length >= size && text_same_name(text + length - size, ending);
}

char *text_trim(char *text) {
  text += strspn(text, " \t");
  size_t length = strlen(text);
  while (length && (text[length - 1] == ' ' || text[length - 1] == '\t')) length--;
  text[length] = '\0';
  return text;
}

void text_copy(char *to, size_t room, const char *from) {
  size_t length = strnlen(from, room - 1);
  while (length && (unsigned char)from[length] >> 6 == 2) length--;
  memcpy(to, from, length);
  to[length] = '\0';
}

static int next_letter(const char **name) {
  while (**name == ' ' || **name == '-' || **name == '_') ++*name;
  const int letter = (unsigned char)**name;
  if (letter) ++*name;
  return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool text_same_name(const char *first, const char *second) {
  for (;;) {
    const int letter = next_letter(&first);
    if (letter != next_letter(&second)) return false;
    if (!letter) return true;
  }
}

static int letters_of(const char *name, int letters[MAX_NAME]) {
  int count = 0;
  for (; count < MAX_NAME; count++) {
    letters[count] = next_letter(&name);
    if (!letters[count]) break;
  }
  return count;
}

static int least(int a, int b) { return a < b ? a : b; }

int text_distance(const char *first, const char *second) {
  int a[MAX_NAME], b[MAX_NAME], cost[MAX_NAME + 1][MAX_NAME + 1];
  const int rows = letters_of(first, a), columns = letters_of(second, b);
  int last = 0;
  for (int i = 0; i <= rows; i++) {
    for (int j = 0; j <= columns; j++) {
      last = i + j;
      if (i && j)
        last = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                     cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        last = least(last, cost[i - 2][j - 2] + 1);
      cost[i][j] = last;
    }
  }
  return last;
}

uint32_t text_hash(const void *bytes, size_t size) {
  uint32_t hash = 2166136261U;
  for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)bytes)[i]) * 16777619U;
  return hash;
}
