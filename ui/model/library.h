// The factory's presets and the user's, in one list. A thread of its own reads the user's, so that
// thousands do not stall the window.
#ifndef UI_MODEL_LIBRARY_H
#define UI_MODEL_LIBRARY_H

#include <pthread.h>

#include "ui/model/bundles.h"

typedef struct {
  VariantId variant;
  Entries list;      // the factory's in their order, then the user's by name, then the rest
  unsigned revision; // counts changes of the list, each of which ends the life of its pointers

  pthread_t reader;
  bool reading;
  atomic_bool cancel, read;
  Entries found; // the reader's, until `read` is set
} Library;

// Holds the factory's presets at once, and starts to read the user's.
void library_open(Library *library, VariantId variant);
void library_close(Library *library);
// Reads the user's presets again, since a host may have saved one.
void library_refresh(Library *library);
// Takes over what has been read, if it is ready. With `wait`, it waits for that.
void library_collect(Library *library, bool wait);

// The preset that has these values, or the user's preset of this name. NULL if there is none.
const Entry *library_recognise(const Library *library, const Patch *patch);
const Entry *library_find_own(const Library *library, const char *name);
// `wanted`, or that with the first number after it that no preset has.
void library_unused_name(const Library *library, const char *wanted, char name[PATCH_NAME_SIZE]);

// A preset of the same name is replaced, and goes among the deleted ones. After a failure, each of
// these leaves every preset as it was.
bool library_save(Library *library, const char *name, const Patch *patch, Error *error);
bool library_rename(Library *library, const Entry *entry, const char *name, Error *error);
// Deletes a preset, or brings a deleted one back.
bool library_move(Library *library, const Entry *entry, Origin to, Error *error);
bool library_star(Library *library, const Entry *entry, bool favourite, Error *error);

#endif
