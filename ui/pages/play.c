#include "ui/pages/play.h"

#include "ui/widgets/graphs.h"
#include "ui/widgets/keyboard.h"

void lay_out_play(const Layout *layout, Audition *audition) {
  Card card = add_group(layout, 0, 0, 4, GROUP_PLAYING, "");
  add_cells(&card, CONTROLS(PARAM_VOICES, PARAM_GLIDE, PARAM_LEGATO, PARAM_VELOCITY));
  card = add_card(layout, 0, 4, 3, "Tuning", "");
  add_cells(&card, CONTROLS(PARAM_OCTAVE, PARAM_SEMITONE, PARAM_FINE));
  card = add_card(layout, 1, 0, 4, "MIDI in", "");
  add_cells(&card, CONTROLS(PARAM_SETUP_BEND_RANGE, PARAM_SETUP_MPE));
  add_knob_as(&card, PARAM_SETUP_MPE_BEND_RANGE, "MPE bend");
  add_knob_as(&card, PARAM_SETUP_REFERENCE, "Reference");
  card = add_group(layout, 1, 4, 3, GROUP_OUTPUT, "");
  add_cells(&card, CONTROLS(PARAM_GAIN, PARAM_PAN, PARAM_ENABLED));
  card = add_card(layout, 2, 0, COLUMNS, "MIDI out", "CC for ");
  add_cells(&card, CONTROLS(PARAM_SETUP_CC_OUT, PARAM_SETUP_CC_X, PARAM_SETUP_CC_Y,
                            PARAM_SETUP_CC_CHANNEL));
  add_graph(&card, &SWAY_GRAPH, 3, NULL);
  card = add_card(layout, 3, 0, COLUMNS, "Keyboard", "");
  Widget *keys =
      add_display(layout, &KEYBOARD, rect_inset(next_cell(&card, COLUMNS), 8, 3), "Keyboard");
  keys->subject = audition;
  keys->help = "Click to play, louder toward the front. Audition holds the last key played.";
}
