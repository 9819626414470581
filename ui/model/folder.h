// One folder's patch files and subfolders, for the Open and Save pages.
#ifndef UI_MODEL_FOLDER_H
#define UI_MODEL_FOLDER_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

#define PATCH_ENDING ".swipple"
enum { FOLDER_MOST_ENTRIES = 4096 };

typedef struct {
  char name[NAME_MAX + 1];
  bool is_folder;
} FolderEntry;

typedef struct {
  char path[PATH_MAX];  // absolute, or empty
  FolderEntry *entries; // "..", then folders, then files; none that is hidden
  size_t count;
} Folder;

// On failure the folder is as it was, and errno says why.
bool folder_read(Folder *folder, const char *path);
void folder_clear(Folder *folder);

// Where a typed name leads: it may be absolute, or start with "~/". False if that is too long.
bool folder_resolve(const Folder *folder, const char *name, char path[PATH_MAX]);

bool has_patch_ending(const char *name);
bool is_folder(const char *path);

#endif
