// Writing the generated files. Any failure ends the program with a message.
#ifndef TOOLS_GENERATE_OUTPUT_H
#define TOOLS_GENERATE_OUTPUT_H

#include <stdio.h>

#define GENERATED_NOTICE                                                                           \
  "Written by `make generate` from core/params/ports.def and presets/. Do not edit."

_Noreturn void die(const char *format, ...) __attribute__((format(printf, 1, 2)));

FILE *open_generated(const char *path_format, ...) __attribute__((format(printf, 1, 2)));
void close_generated(FILE *file);

typedef struct {
  char text[64];
} Decimal;

// The fewest digits that read back to the same float, with a point and no exponent. Hosts take a
// number without a point for an integer, and Ardour then ignores it.
Decimal decimal(float value);

// Writes a string literal that both C and Turtle read as `text`.
void put_quoted(FILE *file, const char *text);

// Writes `text` so that it stays plain text in a Markdown table.
void put_cell(FILE *file, const char *text);

#endif
