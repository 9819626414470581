#include "ui/model/chaos_map.h"

#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "core/voice/probe.h"

_Static_assert((int)MOTION_PERIOD_6 == (int)PROBE_LONGEST_PERIOD, "each period is a motion");

enum { TILE = 8, WORKER_NICENESS = 10 };
// A control that is still moving gets only coarse maps, and off show only so often.
static const double SETTLED_SECONDS = 0.12, LEISURE_SECONDS = 0.5;

static const float FAINTEST_SWING = 1e-3f; // an overdamped pendulum still creeps

typedef struct {
  ChaosMap *map;
  MapRequest request; // that the grid answers
  MapGrid grid;
  ProbeCell batch[PROBE_BATCH];
  int waiting; // cells in the batch
} Worker;

static int index_of(float value) { return (int)lroundf(value * MAP_SPAN); }

static Motion motion_of(const ProbeCell *cell) {
  if (cell->swing < FAINTEST_SWING) return MOTION_REST;
  if (cell->kind == SWING_REPEATS) return (Motion)cell->period;
  return cell->kind == SWING_CHAOTIC ? MOTION_CHAOS : MOTION_UNLOCKED;
}

// False if the work is to be dropped. Coarse grids are always finished, or a control that keeps
// moving would never get a map.
static bool run_batch(Worker *worker, int stride) {
  const int count = worker->waiting;
  worker->waiting = 0;
  if (!probe_cells(&worker->request.patch, worker->request.pitch, worker->batch, count))
    return false;
  for (const ProbeCell *cell = worker->batch; cell < worker->batch + count; cell++)
    worker->grid.cells[index_of(cell->damping)][index_of(cell->chaos)] =
        (MapCell){motion_of(cell), cell->roughness, cell->swing, cell->brightness};
  ChaosMap *map = worker->map;
  pthread_mutex_lock(&map->lock);
  const bool wanted =
      !map->quit && (stride >= STRIDE_COARSE || map->request.serial == worker->request.serial);
  pthread_mutex_unlock(&map->lock);
  return wanted;
}

// Fills a cell from the fine ones around it, if those agree.
static bool interpolate(MapGrid *grid, int row, int column) {
  MapCell mean = {.motion = grid->cells[row & ~1][column & ~1].motion};
  for (int corner = 0; corner < 4; corner++) {
    const MapCell *cell = &grid->cells[(row + corner / 2) & ~1][(column + corner % 2) & ~1];
    if (cell->motion != mean.motion) return false;
    mean.roughness += cell->roughness / 4;
    mean.swing += cell->swing / 4;
    mean.brightness += cell->brightness / 4;
  }
  grid->cells[row][column] = mean;
  return true;
}

// Adds the cells of the next finer grid. It goes tile by tile, since a batch takes as long as its
// slowest cell, and neighbours are alike.
static bool refine(Worker *worker) {
  const int known = worker->grid.stride, stride = known ? known / 2 : STRIDE_FIRST;
  const bool ignores_chaos = worker->request.patch.value[PARAM_DRIVE] == 0;
  const int tiles = MAP_SPAN / stride / TILE + 1;
  for (int n = 0; n < tiles * tiles * TILE * TILE; n++) {
    const int tile = n / (TILE * TILE), inside = n % (TILE * TILE);
    const int row = stride * (tile / tiles * TILE + inside % TILE),
              column = stride * (tile % tiles * TILE + inside / TILE);
    if (row > MAP_SPAN || column > MAP_SPAN || (known && row % known == 0 && column % known == 0))
      continue;
    if (ignores_chaos && column > 0) continue;
    if (stride == STRIDE_EDGES && interpolate(&worker->grid, row, column)) continue;
    worker->batch[worker->waiting++] =
        (ProbeCell){.chaos = (float)column / MAP_SPAN, .damping = (float)row / MAP_SPAN};
    if (worker->waiting == PROBE_BATCH && !run_batch(worker, stride)) return false;
  }
  if (!run_batch(worker, stride)) return false;
  for (int row = 0; row < MAP_POINTS && ignores_chaos; row += stride)
    for (int column = stride; column < MAP_POINTS; column += stride)
      worker->grid.cells[row][column] = worker->grid.cells[row][0];
  worker->grid.stride = stride;
  return true;
}

static void copy_grid(MapGrid *to, const MapGrid *from) {
  to->stride = from->stride;
  for (int row = 0; row < MAP_POINTS; row += from->stride)
    for (int column = 0; column < MAP_POINTS; column += from->stride)
      to->cells[row][column] = from->cells[row][column];
}

static void *work(void *argument) {
  Worker *worker = argument;
  ChaosMap *map = worker->map;
  setpriority(PRIO_PROCESS, 0, WORKER_NICENESS); // on Linux, of this thread alone
  pthread_mutex_lock(&map->lock);
  while (!map->quit) {
    const bool is_new = map->request.serial != worker->request.serial;
    if (!is_new && worker->grid.stride <= map->request.finest) {
      pthread_cond_wait(&map->wake, &map->lock);
      continue;
    }
    worker->request = map->request;
    if (is_new) worker->grid.stride = 0;
    pthread_mutex_unlock(&map->lock);
    const bool refined = refine(worker);
    pthread_mutex_lock(&map->lock);
    if (!refined) continue;
    copy_grid(&map->ready, &worker->grid);
    map->ready_serial = worker->request.serial;
    map->is_ready = true;
  }
  pthread_mutex_unlock(&map->lock);
  free(worker);
  return NULL;
}

void chaos_map_open(ChaosMap *map) {
  pthread_mutex_init(&map->lock, NULL);
  pthread_cond_init(&map->wake, NULL);
  map->asked_at = -INFINITY;
  Worker *worker = calloc(1, sizeof *worker);
  if (!worker) return;
  worker->map = map;
  map->started = pthread_create(&map->worker, NULL, work, worker) == 0;
  if (!map->started) free(worker);
}

void chaos_map_close(ChaosMap *map) {
  pthread_mutex_lock(&map->lock);
  map->quit = true;
  pthread_cond_signal(&map->wake);
  pthread_mutex_unlock(&map->lock);
  if (map->started) pthread_join(map->worker, NULL);
  pthread_cond_destroy(&map->wake);
  pthread_mutex_destroy(&map->lock);
}

static bool gives_same_map(const MapRequest *request, const Patch *patch, float pitch) {
  for (ParamId id = 0; id < PARAM_COUNT; id++)
    if (request->patch.value[id] != patch->value[id] && probe_depends_on(id)) return false;
  const bool same_pitch = fabsf(request->pitch - pitch) < 0.03f * pitch; // half a semitone
  return request->serial && (same_pitch || patch->value[PARAM_DAMPING_TRACK] == 0);
}

bool chaos_map_tick(ChaosMap *map, const Patch *patch, float pitch, bool on_show, double now) {
  MapRequest *wanted = &map->wanted;
  if (!gives_same_map(wanted, patch, pitch)) {
    *wanted = (MapRequest){*patch, pitch, 0, wanted->serial + 1};
    map->changed_at = now;
  }
  const bool settled = now - map->changed_at >= SETTLED_SECONDS;
  const int finest = on_show ? STRIDE_EDGES : STRIDE_ARCS;
  wanted->finest = settled ? finest : STRIDE_COARSE;
  if (pthread_mutex_trylock(&map->lock) != 0) return false;
  const bool differs =
      map->request.serial != wanted->serial || map->request.finest != wanted->finest;
  if (differs && (on_show || settled || now - map->asked_at >= LEISURE_SECONDS)) {
    map->request = *wanted;
    map->asked_at = now;
    pthread_cond_signal(&map->wake);
  }
  const bool renewed = map->is_ready;
  if (renewed) {
    copy_grid(&map->grid, &map->ready);
    map->serial = map->ready_serial;
    map->revision++;
    map->is_ready = false;
  }
  pthread_mutex_unlock(&map->lock);
  return renewed;
}

bool chaos_map_is_current(const ChaosMap *map, int stride) {
  return map->grid.stride && map->grid.stride <= stride && map->serial == map->wanted.serial;
}

const MapCell *map_cell_at(const MapGrid *grid, double chaos, double damping) {
  const double steps = (double)MAP_SPAN / grid->stride;
  return &grid->cells[grid->stride * lround(fmin(fmax(damping, 0), 1) * steps)]
                     [grid->stride * lround(fmin(fmax(chaos, 0), 1) * steps)];
}
