#include "tools/cli/simulate/plot.h"

bool plot_is_built(Problem *problem) {
  return problem_set(problem, "--plot needs cairo, which WITH_UI=0 left out of this build");
}

bool plot_write(const Plot *plot, FILE *stream, Problem *problem) {
  (void)plot;
  (void)stream;
  return plot_is_built(problem);
}
