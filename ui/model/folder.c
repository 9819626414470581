#include "ui/model/folder.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "files/text.h"

bool is_folder(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_join(const char *folder, const char *name, char path[PATH_MAX]) {
  return snprintf(path, PATH_MAX, "%s/%s", strcmp(folder, "/") == 0 ? "" : folder, name) < PATH_MAX;
}

bool folder_resolve(const Folder *folder, const char *name, char path[PATH_MAX]) {
  const char *home = getenv("HOME");
  if (home && strncmp(name, "~/", 2) == 0) return path_join(home, name + 2, path);
  return name[0] == '/' ? path_join("", name + 1, path) : path_join(folder->path, name, path);
}

static int compare_entries(const void *first, const void *second) {
  const FolderEntry *a = first, *b = second;
  return a->is_folder != b->is_folder ? b->is_folder - a->is_folder : strcasecmp(a->name, b->name);
}

static void list(Folder *folder, DIR *directory) {
  const size_t first = strcmp(folder->path, "/") != 0;
  folder->entries[0] = (FolderEntry){"..", true};
  folder->count = first;
  for (const struct dirent *found;
       folder->count < FOLDER_MOST_ENTRIES && (found = readdir(directory));) {
    char path[PATH_MAX];
    if (found->d_name[0] == '.' || !path_join(folder->path, found->d_name, path)) continue;
    FolderEntry *entry = &folder->entries[folder->count];
    snprintf(entry->name, sizeof entry->name, "%s", found->d_name);
    entry->is_folder = is_folder(path);
    folder->count += entry->is_folder || text_ends_with(entry->name, folder->ending);
  }
  qsort(folder->entries + first, folder->count - first, sizeof *folder->entries, compare_entries);
}

bool folder_read(Folder *folder, const char *path) {
  char absolute[PATH_MAX];
  if (!folder->entries) folder->entries = calloc(FOLDER_MOST_ENTRIES, sizeof *folder->entries);
  DIR *directory = folder->entries && realpath(path, absolute) ? opendir(absolute) : NULL;
  if (!directory) return false;
  snprintf(folder->path, sizeof folder->path, "%s", absolute);
  list(folder, directory);
  closedir(directory);
  return true;
}

void folder_clear(Folder *folder) {
  free(folder->entries);
  *folder = (Folder){0};
}
