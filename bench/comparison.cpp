#include "comparison.hpp"

#include <algorithm>

namespace gridroute::bench {

Comparison& Comparison::add(std::string name, const Grid& grid, std::vector<Trip> trips,
                            Rules rules) {
  if (session_.wants(name))
    tasks_.push_back({std::move(name), &grid, std::move(trips), std::move(rules)});
  return *this;
}

void Comparison::print() {
  if (tasks_.empty()) return;
  std::vector<Runner> runners;
  runners.reserve(tasks_.size());
  for (Task& task : tasks_) {
    runners.emplace_back([&task] {
      task.explored = 0;
      for (const Trip& trip : task.trips) {
        Solver solver;
        task.is_found = solver.solve(*task.grid, trip, task.rules) || task.is_found;
        task.explored += solver.stats().explored;
        task.memory = std::max(task.memory, solver.stats().memory);
      }
      // The tasks differ, so their answers are not compared.
      return 0.0;
    });
  }
  const std::vector<double> times = race(tasks_[0].name, runners, 0);
  for (std::size_t i = 0; i < tasks_.size(); ++i) {
    const Task& task = tasks_[i];
    print_row({task.name + (task.is_found ? "" : " (no route)"), figure(times[i]),
               figure(times[i] / times[0]), std::to_string(task.explored),
               figure(static_cast<double>(task.memory) / 0x1p20)});
  }
}

}  // namespace gridroute::bench
