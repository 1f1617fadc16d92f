#include "pictures/scene/marks.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <span>
#include <tuple>

namespace gridroute::pictures {
namespace {

constexpr std::size_t kMaxMarksOfKind = 2500;
constexpr int kNeighbourhoodsASide = 50;

void add_thinned(std::vector<Mark>& marks, const Grid& grid, std::span<const Cell> cells,
                 MarkKind kind, const std::string& label) {
  const int longest = std::max(grid.rows(), grid.cols());
  const int side = cells.size() > kMaxMarksOfKind ? divide_up(longest, kNeighbourhoodsASide) : 1;
  std::set<Cell> taken;
  for (const Cell cell : cells) {
    if (taken.insert({cell.row / side, cell.col / side}).second) {
      marks.push_back({cell, kind, label});
    }
  }
}

std::string door_name(int key) {
  std::string name = key_name(key);
  name[0] = static_cast<char>(name[0] - 'a' + 'A');
  return name;
}

}  // namespace

std::string_view meaning_of(MarkKind kind) {
  constexpr std::array<std::string_view, 8> kMeanings{
      "start", "target", "goal", "stuck here", "key", "door", "broken wall", "wait"};
  return kMeanings[static_cast<std::size_t>(kind)];
}

std::string key_name(int key) {
  return std::string(1, static_cast<char>('a' + key % 26)) + (key < 26 ? "" : "'");
}

std::vector<Mark> collect_marks(const Scene& scene, const Mosaic& mosaic) {
  const Grid& grid = scene.map.grid;
  const Trip& trip = scene.map.trip;
  const Route none;
  const Route& route = scene.route != nullptr ? *scene.route : none;

  std::vector<Mark> marks{{trip.start, MarkKind::start, "S"}};
  for (const Cell cell : std::set<Cell>(trip.targets.begin(), trip.targets.end())) {
    const auto visit = std::find(route.visits.begin(), route.visits.end(), cell);
    const auto place = visit - route.visits.begin() + 1;
    marks.push_back(
        {cell, MarkKind::target, visit == route.visits.end() ? "C" : std::to_string(place)});
  }

  // The goal that the route ends on goes first, so that thinning keeps it.
  std::vector<Cell> goals = trip.goals;
  if (!route.path.empty()) {
    const auto last = std::find(goals.begin(), goals.end(), route.path.back());
    if (last != goals.end()) std::iter_swap(goals.begin(), last);
  }
  add_thinned(marks, grid, goals, MarkKind::goal, "G");

  const auto first_lock = std::ssize(marks);
  for (const Cell cell : mosaic.locks) {
    if (const auto key = grid.key(cell)) marks.push_back({cell, MarkKind::key, key_name(*key)});
    if (const auto key = grid.door(cell)) marks.push_back({cell, MarkKind::door, door_name(*key)});
  }
  std::stable_sort(marks.begin() + first_lock, marks.end(), [](const Mark& a, const Mark& b) {
    return std::tie(a.kind, a.label) < std::tie(b.kind, b.label);
  });
  add_thinned(marks, grid, route.breaks, MarkKind::broken, "");

  std::vector<Cell> waits;
  for (std::size_t i = 1; i < route.path.size(); ++i) {
    if (route.path[i] == route.path[i - 1]) waits.push_back(route.path[i]);
  }
  add_thinned(marks, grid, waits, MarkKind::wait, "");
  return marks;
}

}  // namespace gridroute::pictures
