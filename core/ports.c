#include "core/ports.h"

static const Port ROWS[] = {
#define SIGNAL(id, ...) {PORT_SIGNAL, PORT_##id},
#define CONTROL(id, ...) {PORT_CONTROL, PARAM_##id},
#define CV_OUTPUT(id, ...) {PORT_CV_OUTPUT, CV_OUT_##id},
#define CV_INPUT(id, ...) {PORT_CV_INPUT, CV_IN_##id},
#include "core/ports.def"
    {PORT_ABSENT, 0}};

static bool has_row(const Port *row, bool cv_plugin) {
  return cv_plugin || (row->kind != PORT_CV_OUTPUT && row->kind != PORT_CV_INPUT);
}

Port port_at(uint32_t index, bool cv_plugin) {
  const Port *row = ROWS;
  for (; row->kind != PORT_ABSENT; row++)
    if (has_row(row, cv_plugin) && index-- == 0) break;
  return *row;
}

uint32_t port_index_of(ParamId id, bool cv_plugin) {
  uint32_t index = 0;
  for (const Port *row = ROWS; row->kind != PORT_ABSENT; row++) {
    if (row->kind == PORT_CONTROL && row->id == id) break;
    index += has_row(row, cv_plugin);
  }
  return index;
}
