#include <cstdio>

#include <gridroute/gridroute.hpp>

int main() {
  const auto route = gridroute::solve(gridroute::parse_map("S##G\n.##.\n....\n"), {.breaks = 2});
  if (!route) return 1;
  std::printf("cost %g with %zu breaks\n", route->cost, route->breaks.size());
}
