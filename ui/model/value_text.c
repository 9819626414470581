#include "ui/model/value_text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "core/params/decimal.h"
#include "ui/model/modulation.h"

static bool is_pitch_amount(const Patch *patch, ParamId id) {
  for (int slot = 0; slot < MOD_SLOTS; slot++)
    if (id == mod_slot_params[slot].amount) return slot_target(patch, slot) == TARGET_PITCH;
  return false;
}

void value_format(const Patch *patch, ParamId id, char text[PARAM_TEXT_SIZE]) {
  if (!is_pitch_amount(patch, id)) {
    param_format(id, patch->value[id], text);
    return;
  }
  const float semitones = semitones_of_amount(patch->value[id]);
  char number[PARAM_TEXT_SIZE / 2];
  decimal_write(number, sizeof number, 'f', fabsf(semitones) < 9.995f ? 2 : 1, semitones);
  snprintf(text, PARAM_TEXT_SIZE, "%s st", number);
}

static bool parse_semitones(ParamId id, const char *typed, float *amount,
                            char error[PARAM_ERROR_SIZE]) {
  double semitones = 0;
  const char *rest = decimal_read(typed + strspn(typed, " "), &semitones);
  if (rest) rest += strspn(rest, " ");
  if (rest && (!*rest || strcmp(rest, "st") == 0) && fabs(semitones) <= FULL_PITCH_SEMITONES) {
    *amount = (float)copysign(sqrt(fabs(semitones) / FULL_PITCH_SEMITONES), semitones);
    return true;
  }
  snprintf(error, PARAM_ERROR_SIZE, "%s: type a number of semitones from -%d to %d",
           param_table[id].symbol, FULL_PITCH_SEMITONES, FULL_PITCH_SEMITONES);
  return false;
}

bool value_parse(const Patch *patch, ParamId id, const char *typed, float *value,
                 char error[PARAM_ERROR_SIZE]) {
  if (is_pitch_amount(patch, id)) return parse_semitones(id, typed, value, error);
  char shown[PARAM_TEXT_SIZE], with_unit[PARAM_ERROR_SIZE];
  param_format(id, patch->value[id], shown);
  const char *unit = param_is_discrete(id) ? NULL : strchr(shown, ' ');
  snprintf(with_unit, sizeof with_unit, "%s%s", typed, unit ? unit : "");
  return param_parse(id, with_unit, value, error) || param_parse(id, typed, value, error);
}
