#include "render/replay.hpp"

#include <algorithm>
#include <map>

#include <gridroute/error.hpp>

namespace gridroute::render {
namespace {

// A path does not say which move it took where a custom rule offers the same offset as another,
// so every reading is followed, and the cheapest that finishes is kept.
class Readings {
 public:
  explicit Readings(const Scene& scene)
      : walk_(scene.map.grid, scene.map.trip, scene.rules),
        runs_matter_(scene.rules.max_run != kUnlimited || scene.rules.min_run > 1) {
    readings_.push_back({index_of(walk_.start())});
  }

  [[nodiscard]] std::size_t size() const { return readings_.size(); }

  void advance(Cell from, Cell to) {
    const std::size_t end = readings_.size();
    for (std::size_t parent = latest_; parent < end; ++parent) {
      for (const core::Option& option : walk_.options()) {
        if (option.offset != Cell{to.row - from.row, to.col - from.col}) continue;
        core::Outcome outcome = walk_.step(walker_at(parent, from), option);
        if (!outcome.walker) continue;
        const Reading next{index_of(std::move(*outcome.walker)), parent, outcome.cost,
                           readings_[parent].total + outcome.cost};
        const auto same =
            std::find_if(readings_.begin() + static_cast<std::ptrdiff_t>(end), readings_.end(),
                         [&](const Reading& other) { return other.mode == next.mode; });
        if (same == readings_.end()) {
          readings_.push_back(next);
        } else if (next.total < same->total) {
          *same = next;
        }
      }
    }
    latest_ = end;
  }

  Replay finish(const std::vector<Cell>& path) {
    std::optional<std::size_t> best;
    for (std::size_t i = latest_; i < readings_.size(); ++i) {
      if (walk_.unfinished(walker_at(i, path.back()))) continue;
      if (!best || readings_[i].total < readings_[*best].total) best = i;
    }
    if (!best) throw InputError("the route to draw does not keep to the rules");

    std::vector<Replay::Stretch> stretches;
    for (std::size_t at = *best, i = path.size() - 1; i > 0; at = readings_[at].parent, --i) {
      const Reading& reading = readings_[at];
      const Cell step{path[i].row - path[i - 1].row, path[i].col - path[i - 1].col};
      if (stretches.empty() || stretches.back().step != step ||
          stretches.back().cost != reading.cost || stretches.back().mode != reading.mode) {
        stretches.push_back({0, step, reading.cost, reading.mode});
      }
      ++stretches.back().count;
    }
    std::reverse(stretches.begin(), stretches.end());
    return {std::move(modes_), std::move(stretches)};
  }

  Replay without_route() { return {std::move(modes_)}; }

 private:
  struct Reading {
    std::size_t mode = 0;
    std::size_t parent = 0;
    double cost = 0;
    double total = 0;
  };

  std::size_t index_of(Walker walker) {
    walker.cell = {};
    if (!runs_matter_) walker.run = std::min<std::int64_t>(walker.run, 1);
    const auto [entry, is_new] = indices_.try_emplace(walker, modes_.size());
    if (is_new) modes_.push_back(std::move(walker));
    return entry->second;
  }

  [[nodiscard]] Walker walker_at(std::size_t reading, Cell cell) const {
    Walker walker = modes_[readings_[reading].mode];
    walker.cell = cell;
    return walker;
  }

  core::Walk walk_;
  bool runs_matter_;
  std::vector<Walker> modes_;
  std::map<Walker, std::size_t> indices_;
  std::vector<Reading> readings_;
  /// Where the readings of the latest step begin.
  std::size_t latest_ = 0;
};

}  // namespace

std::optional<Replay> replay(const Scene& scene, std::size_t max_steps) {
  Readings readings(scene);
  if (scene.route == nullptr) return readings.without_route();
  const std::vector<Cell>& path = scene.route->path;
  if (path.size() > max_steps) return std::nullopt;
  for (std::size_t i = 1; i < path.size(); ++i) {
    readings.advance(path[i - 1], path[i]);
    if (readings.size() > max_steps) return std::nullopt;
  }
  return readings.finish(path);
}

}  // namespace gridroute::render
