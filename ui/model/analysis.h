// The meters' readings, measured from the engine's snapshots.
#ifndef UI_MODEL_ANALYSIS_H
#define UI_MODEL_ANALYSIS_H

#include <stdbool.h>

#include "core/output/snapshot.h"

enum { SPECTRUM_BINS = SNAPSHOT_WAVE / 2 };
#define LEVEL_FLOOR_DB (-60.0)
#define SPECTRUM_RANGE_DB 72.0

typedef struct {
  double level[2], held[2]; // dBFS: a falling peak, and the highest of the last moments
  double held_for;          // seconds
} Levels;

typedef struct {
  Levels output, input;
  bool measured;                 // whether `chaos` means anything
  double chaos;                  // 0 for a motion that repeats, up to 1
  double wave_peak;              // the waveform's full height, as a share of full scale
  float spectrum[SPECTRUM_BINS]; // 1 at full scale, and 0 at SPECTRUM_RANGE_DB below
  unsigned version;              // counts changes of the spectrum
} Analysis;

// A voice sounds, or an effect's tail or the dry input is above -80 dBFS.
static inline bool is_audible(const Snapshot *snapshot) {
  return snapshot->pendulums > 0 || snapshot->peak[0] > 1e-4f || snapshot->peak[1] > 1e-4f;
}

Analysis analysis_at_rest(void);

// For the levels, which fall back as time passes. `snapshot` may be NULL.
void analysis_follow_level(Analysis *analysis, const Snapshot *snapshot, double seconds);
// For the chaos meter and the spectrum, which cost more.
void analysis_take(Analysis *analysis, const Snapshot *snapshot, double seconds);

// How unlike itself arm 2's motion is, at the lag where it is most alike: 0 if it repeats, even
// while it dies away, and 1 for chaos. Negative if the trail is too short or too still to tell.
double trail_irregularity(const SnapshotPose *trail, uint32_t points);

#endif
