// How time and memory grow with the budget of breaks and with the number of targets.
#include "sections.hpp"
#include "yardstick/families.hpp"

namespace gridroute::bench {
namespace {

constexpr int kLargeSide = 1000;

/// Runs rival tasks in turn, and prints each one's time as a factor of the first's.
class Comparison {
 public:
  /// One task is one or more trips on a grid, each solved with its route.
  void add(std::string name, const Grid& grid, std::vector<Trip> trips, Rules rules) {
    tasks_.push_back({std::move(name), &grid, std::move(trips), std::move(rules)});
  }

  void print() {
    std::vector<Runner> runners;
    runners.reserve(tasks_.size());
    for (Task& task : tasks_) {
      runners.emplace_back([&task] {
        for (const Trip& trip : task.trips) {
          Solver solver;
          task.found += solver.solve(*task.grid, trip, task.rules) ? 1 : 0;
          task.memory = std::max(task.memory, solver.stats().memory);
        }
        // The tasks differ, so their answers are not compared.
        return 0.0;
      });
    }
    const std::vector<double> times = race(tasks_[0].name, runners, 0);
    for (std::size_t i = 0; i < tasks_.size(); ++i) {
      print_row({tasks_[i].name + (tasks_[i].found == 0 ? " (no route)" : ""), figure(times[i]),
                 figure(times[i] / times[0]),
                 figure(static_cast<double>(tasks_[i].memory) / 0x1p20)});
    }
  }

 private:
  struct Task {
    std::string name;
    const Grid* grid;
    std::vector<Trip> trips;
    Rules rules;
    int found = 0;
    std::uint64_t memory = 0;
  };

  std::vector<Task> tasks_;
};

void compare_budgets(const std::string& family, std::initializer_list<int> budgets) {
  const Map map = parse_map(yardstick::break_map(family, kLargeSide, 1));
  Comparison comparison;
  for (const int breaks : budgets) {
    comparison.add(family + ", " + std::to_string(breaks) + " breaks", map.grid, {map.trip},
                   {.breaks = breaks});
  }
  comparison.print();
}

void compare_targets(const std::string& name, const Rules& rules) {
  Map map = parse_map(yardstick::break_map("noise10", kLargeSide, 1));
  yardstick::Random random(1);
  Trip tour{map.trip.start};
  std::vector<Cell> stops{tour.start};
  std::vector<Trip> legs;
  while (tour.targets.size() < 12) {
    const int row = static_cast<int>(random() % kLargeSide);
    const Cell target{row, static_cast<int>(random() % kLargeSide)};
    if (map.grid.terrain(target) != Terrain::open) continue;
    for (const Cell stop : stops) legs.push_back({stop, {target}});
    stops.push_back(target);
    tour.targets.push_back(target);
  }
  Comparison comparison;
  comparison.add("78 legs apart" + name, map.grid, legs, rules);
  comparison.add("12 targets" + name, map.grid, {tour}, rules);
  comparison.print();
}

}  // namespace

void large_rule_values(Session&) {
  print_heading("Large budgets and many targets, 1000 x 1000, with the route",
                {"task", "ms", "factor", "search MiB"});
  compare_budgets("maze", {10, 60, 100000});
  compare_budgets("snake", {10, 100});
  compare_targets("", {});
  compare_targets(", --max-run 1", {.max_run = 1});
}

}  // namespace gridroute::bench
