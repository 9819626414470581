#include "core/kernel/render.h"

#include <string.h>

// A new seat's first sample stands for all before it, so that its sound does not begin with a step.
static void invent_past(Sound *heard, int lane, int kept) {
  for (int step = -kept; step < 0; step++)
    for (int side = 0; side < 2; side++)
      heard[step].channel[side][lane] = heard->channel[side][lane];
}

// All that one pack needs between the motion and the tone.
static void hand_on(const Kernel *kernel, RampedPack *ramped, Seat *const *seat, int seats,
                    Sound *heard, int steps, int kept) {
  Comb *comb[PACK_LANES] = {0};
  bool any_comb = false;
  memcpy(heard - kept, ramped->kept + KEPT_STEPS - kept, (size_t)kept * sizeof *heard);
  for (int lane = 0; lane < seats; lane++) {
    if (seat[lane]->is_new) invent_past(heard, lane, kept);
    seat[lane]->is_new = false;
    comb[lane] = seat[lane]->comb;
    any_comb |= comb[lane] != NULL;
  }
  if (any_comb) kernel->focus(comb, heard, steps);
  memcpy(ramped->kept + KEPT_STEPS - kept, heard + steps - kept, (size_t)kept * sizeof *heard);
}

static void render_job(Renderer *renderer, Seating *seating, KernelJob *job, Seat *const *seat,
                       const Seat *const traced[TRACE_COUNT]) {
  job->features = 0;
  for (int t = 0; t < TRACE_COUNT; t++) job->trace[t] = (Trace){-1, renderer->traced[t]};
  for (int lane = 0; lane < job->lanes; lane++) {
    job->features |= seat[lane]->features;
    for (int t = 0; t < TRACE_COUNT; t++)
      if (seat[lane] == traced[t]) job->trace[t].lane = lane;
  }
  for (int first = 0; first < job->lanes; first += PACK_LANES)
    job->pack[first / PACK_LANES] = &seating->pack[seat[first]->pack].pack;

  renderer->kernel->move(job);
  for (int first = 0; first < job->lanes; first += PACK_LANES)
    hand_on(renderer->kernel, &seating->pack[seat[first]->pack], seat + first,
            job->lanes - first < PACK_LANES ? job->lanes - first : PACK_LANES,
            job->heard[first / PACK_LANES], job->frames << job->rates.motion,
            kept_steps(job->rates));
  renderer->kernel->shape(job);
}

static void mix_down(Renderer *renderer, int oversampling, int frames) {
  Stereo sums[SPAN_STEPS];
  for (int step = 0; step < frames << oversampling; step++) {
    const Quad l = renderer->mix[step][0], r = renderer->mix[step][1];
    const Quad pairs = (Quad){l[0], r[0], l[1], r[1]} + (Quad){l[2], r[2], l[3], r[3]};
    sums[step][0] = pairs[0] + pairs[2];
    sums[step][1] = pairs[1] + pairs[3];
  }
  decimator_add(&renderer->decimator, oversampling, (const Stereo *)sums, frames);
}

static void trace_sleepers(Renderer *renderer, Seating *seating, int frames,
                           const Seat *const traced[TRACE_COUNT]) {
  for (int t = 0; t < TRACE_COUNT; t++)
    for (int frame = 0; traced[t] && traced[t]->group == SLEEPING_GROUP && frame < frames; frame++)
      for (int row = 0; row < MOTION_COUNT; row++)
        renderer->traced[t][frame][row] = *seat_state(seating, traced[t], row);
}

bool render_seats(Renderer *renderer, Seating *seating, int frames, const float *pitch,
                  const Seat *const traced[TRACE_COUNT], Stereo *output) {
  trace_sleepers(renderer, seating, frames, traced);
  for (uint32_t groups = seating->groups_in_use & ~(1U << SLEEPING_GROUP); groups;
       groups &= groups - 1) {
    const Group *group = &seating->group[__builtin_ctz(groups)];
    KernelJob job = {
        .heard = {renderer->heard[0] + KEPT_STEPS, renderer->heard[1] + KEPT_STEPS},
        .frames = frames,
        .rates = group->rates,
        .top_speed = renderer->top_speed,
        .pitch = pitch,
        .scratch = {renderer->scratch[0] + SPAN_MARGIN, renderer->scratch[1] + SPAN_MARGIN},
        .mix = renderer->mix};
    if (renderer->shaking)
      job.shake = interpolator_read(renderer->shaking, job.rates.motion + 1, renderer->shake);
    memset(renderer->mix, 0, (size_t)(frames << job.rates.tone) * sizeof renderer->mix[0]);
    for (int first = 0; first < group->count; first += JOB_LANES) {
      job.lanes = group->count - first < JOB_LANES ? group->count - first : JOB_LANES;
      render_job(renderer, seating, &job, group->seat + first, traced);
    }
    mix_down(renderer, job.rates.tone, frames);
  }
  return decimator_read(&renderer->decimator, output, frames);
}
