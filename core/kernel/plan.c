#include "core/kernel/plan.h"

#include <stdbool.h>

#include "core/kernel/seats.h"

// Beyond four times its steps, a ride saves little with AVX2 and costs much without.
enum { FURTHEST_RIDE = 2 };

typedef struct {
  const Needs *needs;
  const Rates *before;
  int count;
  int motion[SEATS];
} Plan;

static int count_at(const Plan *plan, int motion) {
  int count = 0;
  for (int n = 0; n < plan->count; n++) count += plan->motion[n] == motion;
  return count;
}

// Moves `riders` pendulums up to `host` if that many can go. Those that ride there already go
// first, so that few have to change.
static bool ride(Plan *plan, int from, int host, int riders) {
  int able = 0;
  for (int n = 0; n < plan->count; n++)
    able += plan->motion[n] == from && plan->needs[n].most_motion >= host;
  if (able < riders) return false;
  for (int round = 0; round < 2; round++)
    for (int n = 0; n < plan->count && riders > 0; n++) {
      if (plan->motion[n] != from || plan->needs[n].most_motion < host) continue;
      if (round == 0 && plan->before[n].motion != host) continue;
      plan->motion[n] = host;
      riders--;
    }
  return true;
}

void plan_rates(const Needs *needs, Rates *now, int count) {
  Plan plan = {.needs = needs, .before = now, .count = count};
  for (int n = 0; n < count; n++) plan.motion[n] = needs[n].least.motion;
  for (int from = OVERSAMPLINGS - 2; from >= 0; from--) {
    const int odd = count_at(&plan, from) % PACK_LANES;
    for (int host = from + 1; odd > 0 && host < OVERSAMPLINGS && host <= from + FURTHEST_RIDE;
         host++) {
      const int seated = count_at(&plan, host) % PACK_LANES;
      if (seated > 0 && seated + odd <= PACK_LANES && ride(&plan, from, host, odd)) break;
    }
  }

  // All that take the same steps are shaped at one rate too.
  int tone[OVERSAMPLINGS];
  for (int motion = 0; motion < OVERSAMPLINGS; motion++) tone[motion] = motion;
  for (int n = 0; n < count; n++)
    if (needs[n].least.tone > tone[plan.motion[n]]) tone[plan.motion[n]] = needs[n].least.tone;
  for (int n = 0; n < count; n++) now[n] = (Rates){plan.motion[n], tone[plan.motion[n]]};
}
