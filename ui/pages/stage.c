#include "ui/pages/stage.h"

#include "ui/widgets/frame.h"
#include "ui/widgets/meters.h"
#include "ui/widgets/switches.h"

void lay_out_stage(const Layout *layout, PendulumView *pendulum) {
  const Rect stage = {MARGIN, TOP, STAGE_WIDTH, STAGE_HEIGHT};
  add_widget(layout->tree, &WELL, (Rect){MARGIN, TOP, LEFT_WIDTH, STAGE_HEIGHT}, "");
  Widget *view = add_display(layout, &PENDULUM_VIEW, stage, "Pendulum");
  view->subject = pendulum;
  view->help =
      "Drag a bob to set its launch pose, or throw it to give it spin. L and R are the pickups.";
  const double y = stage.y + stage.h - 38;
  add_control(layout, &TRIGGER, (Rect){stage.x + 12, y, 66, 26}, PARAM_TRIGGER, "")->subject =
      pendulum->grip.audition;
  add_control(layout, &LATCH, (Rect){stage.x + stage.w - 78, y, 66, 26}, PARAM_FREEZE, "");

  const Rect side = {stage.x + stage.w + 16, TOP, LEFT_WIDTH - STAGE_WIDTH - 30, STAGE_HEIGHT};
  add_display(layout, &WAVEFORM, rect_band(side, 8, 128), "Waveform")->help =
      "The output in mono, enlarged to fit. Below 20 Hz, bob 2's x over the last four cycles.";
  add_display(layout, &SPECTRUM, rect_band(side, 144, 128), "Spectrum")->help =
      "The output's spectrum over 72 dB. A tone shows peaks, and chaos fills the gaps.";
  add_display(layout, &CHAOS_METER, rect_band(side, 284, 66), "Motion")->help =
      "How nearly the swing repeats itself, measured from the last four cycles.";
  add_display(layout, &LEVEL_METER, rect_band(side, 360, 68), "Output")->help =
      "The peak level of left and right, in dBFS.";
}
