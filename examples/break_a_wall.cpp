// From a text map to a route.
#include <gridroute/gridroute.hpp>
#include <iostream>

int main() {
  const gridroute::Map map = gridroute::parse_map("S.#.\n#.#G");
  if (const auto route = gridroute::solve(map, {.breaks = 1})) {
    std::cout << "cost " << route->cost << ", breaking " << to_string(route->breaks[0]) << '\n';
  }
}
