// A stand-in for MTS-ESP's library, with the five functions that a client uses.
#include "tests/plugin/mts_master.h"

#pragma GCC visibility push(default)
// NOLINTBEGIN(readability-identifier-naming): the names are the library's

MtsMaster mts_master;

void MTS_RegisterClient(void) { mts_master.clients++; }
void MTS_DeregisterClient(void) { mts_master.clients--; }
bool MTS_HasMaster(void) { return mts_master.present; }
const double *MTS_GetTuningTable(void) { return mts_master.hertz; }

bool MTS_ShouldFilterNote(char key, char channel) {
  (void)channel;
  return mts_master.filtered[key & 127];
}

// NOLINTEND(readability-identifier-naming)
