#include "files/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { TEMPORARY_NAME_ROOM = 48 };

bool output_failed(const OutputFile *output, int code, Error *error) {
  const char *name = strcmp(output->path, "-") == 0 ? "standard output" : output->path;
  return error_set(error, "cannot write %s: %s", name, strerror(code ? code : EIO));
}

static const char *name_of(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

static bool same_file(const char *first, const char *second) {
  struct stat a, b;
  return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev &&
         a.st_ino == b.st_ino;
}

bool output_same_place(const char *first, const char *second) {
  if (same_file(first, second)) return true;
  const char *paths[] = {first, second};
  char folders[2][PATH_MAX];
  for (int i = 0; i < 2; i++)
    (void)snprintf(folders[i], PATH_MAX, "%.*s.", (int)(name_of(paths[i]) - paths[i]), paths[i]);
  return strcmp(name_of(first), name_of(second)) == 0 && same_file(folders[0], folders[1]);
}

// Unlike mkstemp, this lets the umask and the folder's default ACL set the permissions.
static int create_beside(OutputFile *output) {
  static atomic_uint serial;
  const int folder_length = (int)(name_of(output->path) - output->path);
  const size_t room = (size_t)folder_length + TEMPORARY_NAME_ROOM;
  char *name = malloc(room);
  if (!name) return -1;
  int file;
  do {
    (void)snprintf(name, room, "%.*s.swipple-%ld-%u.part", folder_length, output->path,
                   (long)getpid(), serial++);
    file = open(name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  } while (file < 0 && errno == EEXIST);
  if (file < 0)
    free(name);
  else
    output->temporary = name;
  return file;
}

static int open_descriptor(OutputFile *output) {
  if (strcmp(output->path, "-") == 0) return dup(STDOUT_FILENO);
  struct stat old;
  if (stat(output->path, &old) != 0) return errno == ENOENT ? create_beside(output) : -1;
  if (!S_ISREG(old.st_mode)) return open(output->path, O_WRONLY | O_CLOEXEC);
  // A rename would replace a write-protected file without complaint.
  if (access(output->path, W_OK) != 0) return -1;
  const int file = create_beside(output);
  if (file >= 0) (void)fchmod(file, old.st_mode & 0777); // FAT has no permissions to keep
  return file;
}

bool output_open(OutputFile *output, const char *path, Error *error) {
  *output = (OutputFile){0};
  if (!*path) return error_set(error, "the name of the file to write is empty");
  struct stat status;
  if (strcmp(path, "-") != 0 && lstat(path, &status) == 0 && S_ISLNK(status.st_mode))
    output->path = realpath(path, NULL);
  if (!output->path) output->path = strdup(path);
  if (!output->path) return error_no_memory(error);
  const int file = open_descriptor(output);
  if (file >= 0) output->stream = fdopen(file, "wb");
  if (output->stream) return true;
  output_failed(output, errno, error);
  if (file >= 0) close(file);
  output_discard(output);
  return false;
}

bool output_close(OutputFile *output, Error *error) {
  FILE *stream = output->stream;
  if (!stream) return true;
  output->stream = NULL;
  const bool written = fflush(stream) == 0 && !ferror(stream) &&
                       (!output->temporary || fsync(fileno(stream)) == 0 || errno == EINVAL);
  const int code = errno;
  const bool closed = fclose(stream) == 0;
  return (written && closed) || output_failed(output, written ? errno : code, error);
}

bool output_commit(OutputFile *output, Error *error) {
  bool done = output_close(output, error);
  if (done && output->temporary) {
    done = rename(output->temporary, output->path) == 0 || output_failed(output, errno, error);
    if (done) {
      free(output->temporary);
      output->temporary = NULL;
    }
  }
  output_discard(output);
  return done;
}

void output_discard(OutputFile *output) {
  if (output->stream) (void)fclose(output->stream);
  if (output->temporary) unlink(output->temporary);
  free(output->temporary);
  free(output->path);
  *output = (OutputFile){0};
}
