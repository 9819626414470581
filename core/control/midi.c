#include "core/control/midi.h"

#include "core/dsp/maths.h"

enum { NOTE_OFF = 0x80, NOTE_ON = 0x90, KEY_PRESSURE = 0xA0, CONTROLLER = 0xB0 };
enum { CHANNEL_PRESSURE = 0xD0, PITCH_BEND = 0xE0 };
enum { CC_WHEEL = 1, CC_DATA = 6, CC_DATA_FINE = 38, CC_PEDAL = 64, CC_SLIDE = 74 };
enum { CC_NRPN_LOW = 98, CC_NRPN_HIGH, CC_RPN_LOW, CC_RPN_HIGH };
enum { CC_SOUND_OFF = 120, CC_RESET, CC_NOTES_OFF = 123 }; // 124 to 127 imply notes off too
enum { RPN_BEND_RANGE = 0, RPN_MPE = 6, RPN_NONE = 127 };
enum { MOST_MEMBERS = 15, WIDEST_BEND = 96, MPE_MASTER_RANGE = 2, MPE_MEMBER_RANGE = 48 };

static const Channel AT_REST = {.rpn_high = RPN_NONE, .rpn_low = RPN_NONE};

void midi_init(Midi *midi, const Patch *ports) {
  for (int n = 0; n < MIDI_CHANNELS; n++) midi->channel[n] = AT_REST;
  for (ParamId id = 0; id < PARAM_COUNT; id++) midi_follow_port(midi, id, ports->value[id]);
}

void midi_follow_port(Midi *midi, ParamId id, float value) {
  if (id == PARAM_SETUP_BEND_RANGE) midi->bend_range = value;
  if (id == PARAM_SETUP_MPE_BEND_RANGE) midi->member_bend_range = value;
  if (id == PARAM_SETUP_MPE) {
    midi->lower_members = value > 0 ? MOST_MEMBERS : 0;
    midi->upper_members = 0;
  }
}

bool midi_pedal_down(const Midi *midi, int channel) {
  const int master = midi_master(midi, channel);
  return midi->channel[channel].pedal || (master != NO_CHANNEL && midi->channel[master].pedal);
}

// The newer zone takes the channels that both claim.
static void configure_zone(Midi *midi, int channel, int members) {
  if (channel != 0 && channel != 15) return;
  int *own = channel == 0 ? &midi->lower_members : &midi->upper_members;
  int *other = channel == 0 ? &midi->upper_members : &midi->lower_members;
  *own = members < MOST_MEMBERS ? members : MOST_MEMBERS;
  if (*own == 0) return;
  const int room = *own < MOST_MEMBERS ? MOST_MEMBERS - 1 - *own : 0;
  if (*other > room) *other = room;
  midi->bend_range = MPE_MASTER_RANGE;
  midi->member_bend_range = MPE_MEMBER_RANGE;
}

static void enter_data(Midi *midi, int channel, int controller, int value) {
  const Channel *state = &midi->channel[channel];
  if (state->rpn_high != 0) return;
  if (state->rpn_low == RPN_MPE && controller == CC_DATA) configure_zone(midi, channel, value);
  if (state->rpn_low != RPN_BEND_RANGE) return;
  float *range =
      midi_master(midi, channel) == NO_CHANNEL ? &midi->bend_range : &midi->member_bend_range;
  if (controller == CC_DATA)
    *range = minf((float)value, WIDEST_BEND);
  else
    *range = (float)(int)*range + minf((float)value, 99) / 100;
}

static ActionKind control_change(Midi *midi, int channel, int controller, uint8_t value) {
  Channel *state = &midi->channel[channel];
  switch (controller) {
  case CC_WHEEL: state->expression.wheel = (float)value / 127; break;
  case CC_SLIDE: state->expression.slide = (float)value / 127; break;
  case CC_PEDAL: state->pedal = value >= 64; return state->pedal ? ACT_NOTHING : ACT_PEDAL_UP;
  case CC_DATA:
  case CC_DATA_FINE: enter_data(midi, channel, controller, value); break;
  case CC_NRPN_LOW:
  case CC_NRPN_HIGH: state->rpn_high = state->rpn_low = RPN_NONE; break;
  case CC_RPN_LOW: state->rpn_low = value; break;
  case CC_RPN_HIGH: state->rpn_high = value; break;
  case CC_SOUND_OFF: return ACT_SOUND_OFF;
  case CC_RESET:
    for (int n = 0; n < MIDI_CHANNELS; n++)
      if (midi_reaches(midi, channel, n)) midi->channel[n] = AT_REST;
    return ACT_RESET;
  default: return controller >= CC_NOTES_OFF ? ACT_NOTES_OFF : ACT_NOTHING;
  }
  return ACT_NOTHING;
}

Action midi_read(Midi *midi, const uint8_t *bytes, size_t size) {
  if (size < 2 || bytes[1] > 127) return (Action){0};
  const int status = bytes[0] & 0xF0, channel = bytes[0] & 0x0F;
  Expression *expression = &midi->channel[channel].expression;
  if (status == CHANNEL_PRESSURE) expression->pressure = (float)bytes[1] / 127;
  if (size < 3 || bytes[2] > 127) return (Action){0};

  Action action = {ACT_NOTHING, channel, bytes[1], (float)bytes[2] / 127};
  switch (status) {
  case NOTE_ON: action.kind = bytes[2] > 0 ? ACT_NOTE_ON : ACT_NOTE_OFF; break;
  case NOTE_OFF: action.kind = ACT_NOTE_OFF; break;
  case KEY_PRESSURE: action.kind = ACT_KEY_PRESSURE; break;
  case CONTROLLER: action.kind = control_change(midi, channel, bytes[1], bytes[2]); break;
  case PITCH_BEND: {
    const int bend = (bytes[2] << 7 | bytes[1]) - 8192; // both ends reach the whole range
    expression->bend = (float)bend / (bend > 0 ? 8191.0f : 8192.0f);
    break;
  }
  default: break;
  }
  return action;
}
