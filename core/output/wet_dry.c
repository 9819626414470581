#include "core/output/wet_dry.h"

#include "core/output/limiter.h"

#define MIX_LAG_SECONDS 0.003f

void wet_dry_tick(WetDry *stage, const Clock *clock, float mix, bool at_once) {
  stage->from = at_once ? mix : stage->mix.now;
  stage->mix.goal = mix;
  if (at_once || stage->from != mix || stage->mix.halfway != mix)
    smoother_follow(&stage->mix, at_once ? 1 : clock_lag(clock, MIX_LAG_SECONDS));
  if (at_once) stage->mix.now = stage->mix.halfway = mix;
}

uint32_t wet_dry_mix(const WetDry *stage, const Clock *clock, int into_tick, const Stereo *dry,
                     Stereo *audio, bool has_wet, int frames) {
  if (!wet_dry_has_wet(stage)) {
    memcpy(audio, dry, (size_t)frames * sizeof *audio);
    return 0;
  }
  if (!has_wet) memset(audio, 0, (size_t)frames * sizeof *audio);
  uint32_t faults = 0;
  const float slope = (stage->mix.now - stage->from) / (float)clock->tick_frames;
  for (int n = 0; n < frames; n++) {
    const float mix = clampf(stage->from + slope * (float)(into_tick + n + 1), 0, 1);
    for (int side = 0; side < 2; side++) {
      // The bobs lag behind the pivot, so the pickups hear the input upside down, which would
      // cancel the dry sound.
      float wet = 0 - audio[n][side];
      if (!(fabsf(wet) <= LIMITER_CLEAN_UP_TO)) {
        if (!isfinite(wet)) faults++;
        wet = limited(wet);
      }
      audio[n][side] = (1 - mix) * dry[n][side] + mix * wet;
    }
  }
  return faults;
}
