#include "pictures/scene/journey.hpp"

#include <algorithm>

#include "core/footing.hpp"

namespace gridroute::pictures {
namespace {

void put_first(std::vector<Cell>& cells, Cell cell) {
  const auto found = std::find(cells.begin(), cells.end(), cell);
  if (found != cells.end()) std::iter_swap(cells.begin(), found);
}

}  // namespace

std::vector<Cell> starts_of(const Scene& scene) {
  if (scene.field != nullptr && (scene.field->backward || !scene.field->name.empty())) return {};
  std::vector<Cell> starts = scene.map.trip.other_starts;
  starts.insert(starts.begin(), scene.map.trip.start);
  if (scene.route != nullptr && !scene.route->path.empty()) put_first(starts, scene.route->path[0]);
  return starts;
}

std::vector<Cell> goals_of(const Scene& scene) {
  if (scene.field != nullptr && !scene.field->backward) return {};
  std::vector<Cell> goals = scene.map.trip.goals;
  if (scene.route != nullptr && !scene.route->path.empty()) {
    put_first(goals, scene.route->path.back());
  }
  return goals;
}

std::vector<Cell> blocked_cells(const Scene& scene) {
  std::vector<Cell> starts = starts_of(scene);
  std::sort(starts.begin(), starts.end());
  std::vector<Cell> blocked = scene.map.trip.blocked;
  std::erase_if(blocked,
                [&](Cell cell) { return core::is_covered(cell, starts, scene.lattice()); });
  return blocked;
}

std::vector<RouteMove> moves_of(const Scene& scene) {
  Trip trip = scene.map.trip;
  if (scene.is_nearest) {
    trip.goals = {scene.route->path.back()};
    trip.return_to_start = false;
  }
  return scene.route->moves(scene.map.grid, trip, scene.rules);
}

}  // namespace gridroute::pictures
