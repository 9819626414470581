#include "tools/files/text.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { BYTE_ORDER_MARK = 0xfeff, REPLACEMENT = 0xfffd, END_OF_FILE_MARK = 0x1a, MAX_NAME = 64 };

typedef struct {
  const uint8_t *at, *end;
  size_t width; // bytes a code unit
  bool big_endian;
} Units;

static Units detect_encoding(const uint8_t *bytes, size_t size) {
  Units units = {bytes, bytes + size, 1, false};
  if (size >= 4 && (!memcmp(bytes, "\xff\xfe\0\0", 4) || !memcmp(bytes, "\0\0\xfe\xff", 4))) {
    units.width = 4;
    units.big_endian = bytes[0] == 0;
  } else if (size >= 2 && (!memcmp(bytes, "\xff\xfe", 2) || !memcmp(bytes, "\xfe\xff", 2))) {
    units.width = 2;
    units.big_endian = bytes[0] == 0xfe;
  } else {
    // Unmarked UTF-16 shows by the empty half of each ASCII character.
    size_t halves[2] = {0, 0}, pairs = 0;
    for (size_t i = 0; i + 1 < size && pairs < 256; i += 2, pairs++)
      if (!bytes[i] != !bytes[i + 1]) halves[bytes[i] != 0]++;
    units.big_endian = halves[0] > halves[1];
    if (2 * halves[!units.big_endian] > pairs) units.width = 2;
  }
  return units;
}

static uint32_t take_unit(Units *units) {
  uint32_t unit = 0;
  for (size_t i = 0; i < units->width; i++)
    unit = unit << 8 | units->at[units->big_endian ? i : units->width - 1 - i];
  units->at += units->width;
  return unit;
}

static bool has_unit(const Units *units) {
  return (size_t)(units->end - units->at) >= units->width;
}

// A byte that starts no UTF-8 sequence is Windows-1252, of whose own punctuation only the quotes
// and dashes matter here.
static uint32_t finish_utf8(Units *units, uint32_t lead) {
  const int more = lead > 0xf4 ? 0 : lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : lead >= 0xc2;
  uint32_t code = lead & (0x3fU >> more);
  int taken = 0;
  for (; taken < more && taken < units->end - units->at && units->at[taken] >> 6 == 2; taken++)
    code = code << 6 | (units->at[taken] & 0x3fU);
  if (more && taken == more) {
    units->at += more;
    return code;
  }
  static const uint32_t PUNCTUATION[] = {0x2018, 0x2019, 0x201c, 0x201d, 0x2022, 0x2013, 0x2014};
  if (lead >= 0x91 && lead <= 0x97) return PUNCTUATION[lead - 0x91];
  return lead >= 0x80 && lead < 0xa0 ? REPLACEMENT : lead;
}

static uint32_t take_character(Units *units) {
  uint32_t code = take_unit(units);
  if (units->width == 1) code = finish_utf8(units, code);
  if (units->width == 2 && code >> 10 == 0x36 && has_unit(units)) {
    Units ahead = *units;
    const uint32_t low = take_unit(&ahead);
    if (low >> 10 != 0x37) return REPLACEMENT;
    *units = ahead;
    return 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff));
  }
  return code >> 11 == 0x1b || code > 0x10ffff ? REPLACEMENT : code;
}

static char *put_utf8(char *out, uint32_t code) {
  const int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  *out++ = (char)(more ? (0xff80U >> more & 0xff) | code >> 6 * more : code);
  for (int i = more - 1; i >= 0; i--) *out++ = (char)(0x80 | (code >> 6 * i & 0x3f));
  return out;
}

static bool is_invisible(uint32_t code) {
  return code == BYTE_ORDER_MARK || code == END_OF_FILE_MARK || code == 0x2060 ||
         (code >= 0x200b && code <= 0x200f);
}

static uint32_t plain_character(uint32_t code) {
  if (code == '\r' || code == '\f' || code == 0x85 || code == 0x2028 || code == 0x2029) return '\n';
  const bool space =
      code == 0xa0 || code == 0x202f || code == 0x3000 || (code >= 0x2000 && code <= 0x200a);
  return space ? ' ' : code;
}

char *text_decode(const void *bytes, size_t size, Problem *problem) {
  char *text = malloc(3 * size + 1), *out = text;
  if (!text) {
    problem_no_memory(problem);
    return NULL;
  }
  uint32_t last = ' ';
  for (Units units = detect_encoding(bytes, size); has_unit(&units);) {
    const uint32_t code = take_character(&units);
    if (last == 0 && code != 0) { // zeros may pad the end, and nothing else
      free(text);
      problem_set(problem, "this is not a text file; save it as plain text or CSV");
      return NULL;
    }
    if (!is_invisible(code) && !(code == '\n' && last == '\r'))
      out = put_utf8(out, plain_character(code));
    last = code;
  }
  *out = '\0';
  return text;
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
