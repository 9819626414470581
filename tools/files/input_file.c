#include "tools/files/input_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/files/text.h"

static bool too_large(Problem *problem) {
  return problem_set(problem, "it is larger than the limit of %d MiB", INPUT_MAX_MIB);
}

static bool read_all(int file, Bytes *bytes, Problem *problem) {
  struct stat status;
  if (fstat(file, &status) != 0) return problem_set(problem, "%s", strerror(errno));
  if (status.st_size > INPUT_MAX_BYTES) return too_large(problem);
  for (size_t room = 0;;) {
    if (bytes->size > INPUT_MAX_BYTES) return too_large(problem);
    if (bytes->size == room) {
      room = room ? 2 * room : (size_t)status.st_size + 4096;
      if (room > INPUT_MAX_BYTES) room = (size_t)INPUT_MAX_BYTES + 1;
      uint8_t *grown = realloc(bytes->data, room);
      if (!grown) return problem_no_memory(problem);
      bytes->data = grown;
    }
    const ssize_t count = read(file, bytes->data + bytes->size, room - bytes->size);
    if (count == 0) return true;
    if (count < 0) return problem_set(problem, "%s", strerror(errno));
    bytes->size += (size_t)count;
  }
}

bool input_read(const char *path, Bytes *bytes, Problem *problem) {
  *bytes = (Bytes){0};
  const int file = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return problem_set(problem, "cannot read %s: %s", path, strerror(errno));
  const bool done = read_all(file, bytes, problem);
  close(file);
  if (done) return true;
  free(bytes->data);
  *bytes = (Bytes){0};
  return problem_in(problem, "cannot read %s", path);
}

char *input_read_text(const char *path, Problem *problem) {
  Bytes bytes;
  if (!input_read(path, &bytes, problem)) return NULL;
  char *text = text_decode(bytes.data, bytes.size, problem);
  free(bytes.data);
  if (!text) problem_in(problem, "%s", path);
  return text;
}

bool input_check_size(const char *path, Problem *problem) {
  struct stat status;
  return stat(path, &status) != 0 || status.st_size <= INPUT_MAX_BYTES || too_large(problem);
}
