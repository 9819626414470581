#include "files/input_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool too_large(Error *error) {
  return error_set(error, "it is larger than the limit of %d MiB", INPUT_MAX_MIB);
}

static bool read_all(int file, Bytes *bytes, Error *error) {
  struct stat status;
  if (fstat(file, &status) != 0) return error_set(error, "%s", strerror(errno));
  if (status.st_size > INPUT_MAX_BYTES) return too_large(error);
  for (size_t room = 0;;) {
    if (bytes->size > INPUT_MAX_BYTES) return too_large(error);
    if (bytes->size == room) {
      room = room ? 2 * room : (size_t)status.st_size + 4096;
      if (room > INPUT_MAX_BYTES) room = (size_t)INPUT_MAX_BYTES + 1;
      uint8_t *grown = realloc(bytes->data, room);
      if (!grown) return error_no_memory(error);
      bytes->data = grown;
    }
    const ssize_t count = read(file, bytes->data + bytes->size, room - bytes->size);
    if (count == 0) return true;
    if (count < 0) return error_set(error, "%s", strerror(errno));
    bytes->size += (size_t)count;
  }
}

bool input_read(const char *path, Bytes *bytes, Error *error) {
  *bytes = (Bytes){0};
  const int file = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return error_set(error, "cannot read %s: %s", path, strerror(errno));
  const bool done = read_all(file, bytes, error);
  close(file);
  if (done) return true;
  free(bytes->data);
  *bytes = (Bytes){0};
  return error_in(error, "cannot read %s", path);
}

char *input_read_text(const char *path, TextDecoder *decode, Error *error) {
  Bytes bytes;
  if (!input_read(path, &bytes, error)) return NULL;
  char *text = decode(bytes.data, bytes.size, error);
  free(bytes.data);
  if (!text) error_in(error, "%s", path);
  return text;
}

bool input_check_size(const char *path, Error *error) {
  struct stat status;
  return stat(path, &status) != 0 || status.st_size <= INPUT_MAX_BYTES || too_large(error);
}
