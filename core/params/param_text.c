#include "core/params/param_text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The C library's conversions follow the locale only in their decimal mark. So numbers pass to
// and from it as whole digits and a power of ten, and letters are compared as ASCII.

enum { MAX_DIGITS = 64, MAX_POWER = 9999, FLOAT_DIGITS = 9 };

typedef struct {
  Unit unit;
  int power; // of ten, from this spelling to the control's own unit
  const char *spelling;
} UnitSpelling;

// A unit's first spelling is the one shown.
static const UnitSpelling UNITS[] = {{UNIT_NONE, 0, ""},           {UNIT_NONE, -2, "%"},
                                     {UNIT_RATIO, 0, "×"},         {UNIT_RATIO, 0, "x"},
                                     {UNIT_RATIO, -2, "%"},        {UNIT_HERTZ, 0, " Hz"},
                                     {UNIT_HERTZ, 3, "kHz"},       {UNIT_HERTZ, 3, "k"},
                                     {UNIT_SECONDS, 0, " s"},      {UNIT_SECONDS, 0, "sec"},
                                     {UNIT_SECONDS, 0, "seconds"}, {UNIT_SECONDS, -3, "ms"},
                                     {UNIT_DEGREES, 0, "°"},       {UNIT_DEGREES, 0, "deg"},
                                     {UNIT_DEGREES, 0, "degrees"}, {UNIT_DECIBELS, 0, " dB"},
                                     {UNIT_OCTAVES, 0, " oct"},    {UNIT_OCTAVES, 0, "octave"},
                                     {UNIT_OCTAVES, 0, "octaves"}, {UNIT_SEMITONES, 0, " st"},
                                     {UNIT_SEMITONES, 0, "semi"},  {UNIT_SEMITONES, 0, "semitones"},
                                     {UNIT_CENTS, 0, " ct"},       {UNIT_CENTS, 0, "cent"},
                                     {UNIT_CENTS, 0, "cents"},     {UNIT_SEMITONES, 0, "semitone"}};

static const char *const SWITCH_WORDS[] = {"Off", "On", "No", "Yes", "False", "True"};

static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static int lower(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

// Skips ASCII spaces, and the no-break ones that spreadsheets put before a unit.
static const char *skip_spaces(const char *text) {
  for (;;) {
    if (*text == ' ' || (*text >= '\t' && *text <= '\r'))
      text++;
    else if (strncmp(text, "\u00a0", 2) == 0)
      text += 2;
    else if (strncmp(text, "\u202f", 3) == 0)
      text += 3;
    else
      return text;
  }
}

// "Low pass", "low-pass" and "LOWPASS" are one word.
static bool same_word(const char *typed, const char *word) {
  for (const char *start = typed = skip_spaces(typed);; word++) {
    typed = skip_spaces(typed);
    word = skip_spaces(word);
    if (typed > start && *word && (*typed == '-' || *typed == '_')) typed++;
    if (lower(*typed) != lower(*word)) return false;
    if (!*typed++) return true;
  }
}

static const char *unit_suffix(Unit unit) {
  const UnitSpelling *row = UNITS;
  while (row->unit != unit) row++;
  return row->spelling;
}

static const char *label_of(ParamId id, float value) {
  const ParamInfo *info = &param_table[id];
  if (info->taper < TAPER_CHOICE) return NULL;
  return (info->choices ? info->choices : SWITCH_WORDS)[(int)value];
}

static void format_fixed(double value, int decimals, const char *suffix, char *text) {
  long scale = 1;
  for (int i = 0; i < decimals; i++) scale *= 10;
  const long scaled = lround(fabs(value) * (double)scale);
  const char *sign = value < 0 && scaled ? "-" : "";
  char fraction[24];
  (void)snprintf(fraction, sizeof fraction, "%ld", scale + scaled % scale);
  (void)snprintf(text, PARAM_TEXT_SIZE, "%s%d%s%.9s%s", sign, (int)(scaled / scale),
                 decimals ? "." : "", fraction + 1, suffix);
}

static void format_three_digits(double value, const char *suffix, char *text) {
  format_fixed(value, value < 0.9995 ? 3 : value < 9.995 ? 2 : value < 99.95 ? 1 : 0, suffix, text);
}

void param_format(ParamId id, float value, char text[PARAM_TEXT_SIZE]) {
  value = param_clamp(id, value);
  const Unit unit = param_table[id].unit;
  const char *label = label_of(id, value), *suffix = unit_suffix(unit);
  if (label)
    (void)snprintf(text, PARAM_TEXT_SIZE, "%s", label);
  else if (param_is_discrete(id))
    format_fixed(value, 0, suffix, text);
  else if (unit == UNIT_HERTZ && value >= 999.5f)
    format_three_digits(value / 1000.0, " kHz", text);
  else if (unit == UNIT_SECONDS && value < 0.9995f)
    format_fixed(value * 1000.0, value > 0 && value < 0.00995f ? 1 : 0, " ms", text);
  else if (unit == UNIT_HERTZ && param_table[id].taper == TAPER_LINEAR)
    format_fixed(value, 1, suffix, text); // a tuning reference needs its tenths
  else if (unit == UNIT_HERTZ || unit == UNIT_SECONDS)
    format_three_digits(value, suffix, text);
  else
    format_fixed(value, unit == UNIT_DECIBELS || unit == UNIT_DEGREES || unit == UNIT_CENTS ? 1 : 2,
                 suffix, text);
}

// The value is digits x 10^power.
typedef struct {
  char digits[MAX_DIGITS + 1];
  int count, power;
  bool negative;
  bool may_be_thousands; // written like 1,250
} Decimal;

static float decimal_value(const Decimal *number, int extra_power) {
  char text[MAX_DIGITS + 24];
  (void)snprintf(text, sizeof text, "%s0%se%d", number->negative ? "-" : "", number->digits,
                 number->power + extra_power);
  return strtof(text, NULL);
}

static Decimal shortest_decimal(float value) {
  Decimal number;
  for (int count = 1; count <= FLOAT_DIGITS; count++) {
    char text[PARAM_TEXT_SIZE];
    (void)snprintf(text, sizeof text, "%.*e", count - 1, (double)value);
    number = (Decimal){.negative = signbit(value) != 0};
    const char *at = text;
    for (; *at != 'e'; at++)
      if (is_digit(*at)) number.digits[number.count++] = *at;
    number.power = (int)strtol(at + 1, NULL, 10) - (count - 1);
    if (decimal_value(&number, 0) == value) break;
  }
  return number;
}

static void format_shortest(float value, char text[PARAM_TEXT_SIZE]) {
  const Decimal number = shortest_decimal(value);
  const char *sign = number.negative ? "-" : "", *digits = number.digits, *zeros = "000000000";
  const int whole = number.count + number.power;
  if (whole < -6 || whole > FLOAT_DIGITS)
    (void)snprintf(text, PARAM_TEXT_SIZE, "%s%.9se%d", sign, digits, number.power);
  else if (whole <= 0)
    (void)snprintf(text, PARAM_TEXT_SIZE, "%s0.%.*s%.9s", sign, -whole, zeros, digits);
  else if (number.power >= 0)
    (void)snprintf(text, PARAM_TEXT_SIZE, "%s%.9s%.*s", sign, digits, number.power, zeros);
  else
    (void)snprintf(text, PARAM_TEXT_SIZE, "%s%.*s.%.9s", sign, whole, digits, digits + whole);
}

void param_format_exact(ParamId id, float value, char text[PARAM_TEXT_SIZE]) {
  if (param_is_discrete(id) || !(value >= param_table[id].min && value <= param_table[id].max))
    value = param_clamp(id, value);
  const char *label = label_of(id, value);
  if (label)
    (void)snprintf(text, PARAM_TEXT_SIZE, "%s", label);
  else
    format_shortest(value, text);
}

static const char *read_sign(const char *text, bool *negative) {
  // Word processors turn a hyphen into a minus sign or an en dash.
  const bool typeset = strncmp(text, "\u2212", 3) == 0 || strncmp(text, "\u2013", 3) == 0;
  *negative = typeset || *text == '-';
  return typeset ? text + 3 : text + (*text == '-' || *text == '+');
}

static const char *read_digits(const char *text, bool fraction, Decimal *number) {
  for (; is_digit(*text); text++) {
    const bool dropped = number->count == MAX_DIGITS;
    if (!dropped && (number->count || *text != '0')) number->digits[number->count++] = *text;
    if (fraction != dropped && abs(number->power) < MAX_POWER) number->power += fraction ? -1 : 1;
  }
  return text;
}

// Returns what follows the number, or NULL if there is none.
static const char *read_decimal(const char *text, Decimal *number) {
  *number = (Decimal){0};
  text = read_sign(skip_spaces(text), &number->negative);
  const char *mark = read_digits(text, false, number), *end = mark;
  if (*mark == '.' || *mark == ',') end = read_digits(mark + 1, true, number);
  if (mark == text && end - mark < 2) return NULL;
  number->may_be_thousands = *mark == ',' && end - mark == 4 && is_digit(*text) && *text != '0';
  if (lower(*end) != 'e') return end;
  bool negative;
  const char *at = read_sign(end + 1, &negative);
  int exponent = 0;
  for (; is_digit(*at); end = ++at)
    if (exponent < MAX_POWER) exponent = exponent * 10 + (*at - '0');
  number->power += negative ? -exponent : exponent;
  return end;
}

static const UnitSpelling *read_unit(ParamId id, const char *text) {
  if (!*skip_spaces(text)) return UNITS;
  for (const UnitSpelling *row = UNITS; row < UNITS + sizeof UNITS / sizeof *UNITS; row++)
    if (row->unit == param_table[id].unit && same_word(text, row->spelling))
      return row->power && param_is_discrete(id) ? NULL : row;
  return NULL;
}

static bool read_label(const ParamInfo *info, const char *text, float *value) {
  if (info->taper < TAPER_CHOICE) return false;
  const int count =
      info->choices ? (int)info->max + 1 : (int)(sizeof SWITCH_WORDS / sizeof(char *));
  for (int i = 0; i < count; i++) {
    if (!same_word(text, (info->choices ? info->choices : SWITCH_WORDS)[i])) continue;
    *value = (float)(info->choices ? i : i % 2);
    return true;
  }
  return false;
}

static void append(char error[PARAM_ERROR_SIZE], const char *first, const char *second) {
  const size_t used = strlen(error);
  (void)snprintf(error + used, PARAM_ERROR_SIZE - used, "%s%s", first, second);
}

static bool refuse(ParamId id, const char *text, const char *cause, char error[PARAM_ERROR_SIZE]) {
  const ParamInfo *info = &param_table[id];
  (void)snprintf(error, PARAM_ERROR_SIZE, "%s: '%.40s' %s", info->symbol, text, cause);
  if (info->taper >= TAPER_CHOICE) {
    for (int i = 0; i <= (int)info->max; i++)
      append(error, i ? ", " : "; it takes ", label_of(id, (float)i));
  }
  char limit[PARAM_TEXT_SIZE];
  format_shortest(info->min, limit);
  append(error, info->taper >= TAPER_CHOICE ? ", or " : "; it takes ", limit);
  format_shortest(info->max, limit);
  append(error, " to ", limit);
  append(error, unit_suffix(info->unit), "");
  return false;
}

static bool in_range(const ParamInfo *info, float value) {
  return value >= info->min && value <= info->max;
}

bool param_parse(ParamId id, const char *text, float *value, char error[PARAM_ERROR_SIZE]) {
  const ParamInfo *info = &param_table[id];
  if (read_label(info, text, value)) return true;
  Decimal number;
  const char *rest = read_decimal(text, &number);
  const UnitSpelling *unit = rest ? read_unit(id, rest) : NULL;
  if (!unit) {
    const char *cause = info->taper >= TAPER_CHOICE       ? "is not one of its choices"
                        : rest && info->unit != UNIT_NONE ? "is not a number in its unit"
                                                          : "is not a number";
    return refuse(id, text, cause, error);
  }
  if (number.may_be_thousands && in_range(info, decimal_value(&number, unit->power + 3)))
    return refuse(id, text, "is ambiguous, as the comma may mark decimals or thousands", error);
  const float read = decimal_value(&number, unit->power);
  if (!in_range(info, read)) return refuse(id, text, "is out of range", error);
  if (param_is_discrete(id) && read != floorf(read))
    return refuse(id, text, "is not a whole number", error);
  *value = read;
  return true;
}
