// gridroute against itself: related tasks in turn, each one's time as a factor of the first's.
#pragma once

#include <string>
#include <vector>

#include "sections.hpp"

namespace gridroute::bench {

class Comparison {
 public:
  explicit Comparison(const Session& session) : session_(session) {}

  static std::vector<std::string> columns() {
    return {"task", "ms", "factor", "states", "search MiB"};
  }

  /// One task is one or more trips on a grid, each solved with its route.
  Comparison& add(std::string name, const Grid& grid, std::vector<Trip> trips, Rules rules = {});
  Comparison& add(std::string name, const Map& map, Rules rules = {}) {
    return add(std::move(name), map.grid, {map.trip}, std::move(rules));
  }
  void print();

 private:
  struct Task {
    std::string name;
    const Grid* grid;
    std::vector<Trip> trips;
    Rules rules;
    bool is_found = false;
    std::uint64_t explored = 0;
    std::uint64_t memory = 0;
  };

  const Session& session_;
  std::vector<Task> tasks_;
};

}  // namespace gridroute::bench
