// Keys and doors, without a search of the map for each set of keys. A key without which the goal is
// cut off must be fetched, so no route beats the best tour of those keys with all the doors open.
// If that tour meets no door before its key, it is the answer.
#include <bit>

#include "search/choice.hpp"
#include "search/reach.hpp"
#include "search/run_query.hpp"

namespace gridroute::detail {
namespace {

/// Those of the doors that the path meets too early.
std::uint32_t keys_lacking(const Query& query, const std::vector<Cell>& path) {
  std::uint32_t held = query.rules.holding;
  std::uint32_t lacking = 0;
  for (const Cell cell : path) {
    lacking |= query.planes.keys_for(cell) & ~held;
    held |= query.planes.key_on(cell);
  }
  return lacking;
}

/// Makes a target of each of the keys that is needed, and lies on one cell only.
void add_targets(const Query& query, Workspace& workspace, std::uint32_t keys, Query& tour) {
  query.planes.for_each(Bits::key, query.planes.data().box(), [&](Cell cell) {
    const std::uint32_t key = query.planes.key_on(cell) & keys;
    if (key != 0 && query.planes.data().cells_by_lock[key_lock(std::countr_zero(key))] == 1 &&
        is_cut_off(query, workspace, 0, key))
      tour.targets.push_back(cell);
  });
}

}  // namespace

Answer solve_by_needed_keys(const Query& query, Workspace& workspace) {
  constexpr std::size_t kMostTargets = 8;
  Query tour = query;
  tour.rules.holding = UINT32_MAX;
  tour.wants_path = tour.keeps_doors = true;
  // The quickest kernels know no doors. A diagonal step could not pass one as it does an open cell.
  Vector<Bitboard> open(workspace.budget);
  const auto open_doors = [&] {
    if (query.rules.diagonal != Diagonal::none || !open.empty()) return;
    open.resize(query.planes.layout().size());
    for (std::size_t i = 0; i < open.size(); ++i)
      open[i] =
          query.planes.open()[i] | (query.planes.plane(Bits::door)[i] & ~query.planes.wall()[i]);
    tour.planes.show_as_open(open.data());
  };
  const bool is_long = query.is_long();
  if (is_long) open_doors();
  Answer answer = solve_otherwise(tour, workspace, solve_by_needed_keys);
  if (!answer || keys_lacking(query, answer->path) == 0) return answer;

  Query plain = query;
  Answer found;
  const auto search = [&] { found = solve_otherwise(plain, workspace, solve_by_needed_keys); };
  // Each flood costs the map's area, which a short trip must first be seen to need.
  if (!is_long && ends_within(query.cells() / 64, workspace, search)) return found;
  if (is_cut_off(query, workspace)) return std::nullopt;
  open_doors();
  for (std::uint32_t tried = 0;;) {
    const std::uint32_t lacking = keys_lacking(query, answer->path);
    workspace.stats.kernel = "needed keys";
    if (lacking == 0) return answer;
    const std::size_t before = tour.targets.size();
    add_targets(query, workspace, lacking & ~tried, tour);
    tried |= lacking;
    if (tour.targets.size() == before || tour.targets.size() > kMostTargets) break;
    classify(tour);
    if (!(answer = solve_by_pair_legs(tour, workspace))) return answer;
  }
  search();
  return found;
}

}  // namespace gridroute::detail
