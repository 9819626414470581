// Writes everything that follows from core/params/ports.def and the presets.
#include <stdlib.h>

#include "tools/generate/output.h"
#include "tools/generate/writers.h"

int main(int argc, char **argv) {
  if (argc < 3) die("usage: generate ROOT PRESET_FILE...");
  const char *root = argv[1];
  const Factory factory = factory_read(argv + 2, (size_t)argc - 2);
  write_plugins(root);
  write_manifest(root);
  write_preset_turtle(root, &factory);
  write_preset_table(root, &factory);
  write_manual(root, &factory);
  free(factory.preset);
  return EXIT_SUCCESS;
}
