// FNV-1a, to compare takes bit for bit.
#ifndef TESTS_PLUGIN_HASH_H
#define TESTS_PLUGIN_HASH_H

#include <stddef.h>
#include <stdint.h>

#define HASH_START UINT64_C(0xcbf29ce484222325)

static inline uint64_t hashed(uint64_t hash, const void *data, size_t size) {
  for (const uint8_t *byte = data; size > 0; size--) hash = (hash ^ *byte++) * 0x100000001b3u;
  return hash;
}

#endif
