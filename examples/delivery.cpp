// Visit both targets without ever stepping the same way twice in a row.
#include <gridroute/gridroute.hpp>
#include <iostream>

int main() {
  const gridroute::Map map = gridroute::parse_map("#.#\nCSC\n#.#");
  std::cout << "cost " << gridroute::least_cost(map, {.max_run = 1}).value_or(-1) << '\n';
}
