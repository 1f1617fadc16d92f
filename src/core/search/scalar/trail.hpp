// The cells that a scalar search has settled, each with the one before it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "search/scalar/regions.hpp"
#include "search/table/task.hpp"

namespace gridroute::detail {

struct TrailEntry {
  std::uint32_t cell;
  std::uint32_t before;
};
using Trail = Log<TrailEntry>;

inline std::vector<Cell> path_along(const Trail& trail, std::uint32_t last,
                                    const GridPlanes& planes) {
  std::vector<Cell> path;
  for (std::uint32_t at = last; at != kAbsent; at = trail[at].before) {
    path.push_back(planes.cell_at(trail[at].cell));
  }
  std::reverse(path.begin(), path.end());
  return path;
}

/// `times` has one for each entry of the trail, or none.
inline std::vector<double> times_along(const Trail& trail, const Log<double>& times,
                                       std::uint32_t last) {
  std::vector<double> found;
  for (std::uint32_t at = last; at != kAbsent && times.size() != 0; at = trail[at].before)
    found.push_back(times[at]);
  std::reverse(found.begin(), found.end());
  return found;
}

/// The best ending on each cell of a region.
struct FieldPage {
  static constexpr std::size_t kCells = std::size_t{Region::kSide} * Region::kSide;

  std::array<double, kCells> costs;
  std::array<std::uint32_t, kCells> lasts;
  /// Only with a budget.
  std::uint32_t* breaks;
};

class TrailField final : public FieldValues {
 public:
  TrailField(const Query& query, const Trail& trail, const Log<double>& times, Regions& regions)
      : query_(query), trail_(trail), times_(times), regions_(regions) {}

  [[gnu::always_inline]] void note(Region& region, std::uint32_t place, double cost,
                                   std::uint32_t breaks, std::uint32_t last) {
    FieldPage& page = region.field != nullptr ? *region.field : add_page(region);
    if (cost > page.costs[place] ||
        (cost == page.costs[place] && (page.breaks == nullptr || breaks >= page.breaks[place]))) {
      return;
    }
    page.costs[place] = cost;
    page.lasts[place] = last;
    if (page.breaks != nullptr) page.breaks[place] = breaks;
  }

  double cost(Cell cell) override {
    const Region* const region = regions_.find(cell);
    return region == nullptr || region->field == nullptr
               ? kInfinity
               : region->field->costs[Region::place_of(cell)];
  }
  std::vector<Cell> path(Cell cell) override {
    return path_along(trail_, static_cast<std::uint32_t>(ending_on(cell)), query_.planes);
  }
  std::vector<double> times(Cell cell) override {
    return times_along(trail_, times_, static_cast<std::uint32_t>(ending_on(cell)));
  }

  State states() override { return trail_.size(); }
  State ending_on(Cell cell) override {
    return regions_.find(cell)->field->lasts[Region::place_of(cell)];
  }
  State before(State state) override {
    const std::uint32_t earlier = trail_[static_cast<std::uint32_t>(state)].before;
    return earlier == kAbsent ? kNoState : earlier;
  }
  Cell cell_of(State state) override {
    return query_.planes.cell_at(trail_[static_cast<std::uint32_t>(state)].cell);
  }
  void for_each_strip(const std::function<void(Cell, std::span<const double>)>& offer) override {
    regions_.for_each([&](const Region& region) {
      const auto [top, left] = region.origin;
      const auto width =
          static_cast<std::size_t>(std::min(Region::kSide, query_.grid.cols() - left));
      for (int row = top;
           region.field != nullptr && row < std::min(top + Region::kSide, query_.grid.rows());
           ++row) {
        offer({row, left}, {&region.field->costs[Region::place_of({row, left})], width});
      }
    });
  }

 private:
  FieldPage& add_page(Region& region) {
    FieldPage& page = *regions_.arena().take<FieldPage>();
    page.costs.fill(kInfinity);
    page.breaks = query_.has(Feature::break_budget)
                      ? regions_.arena().take<std::uint32_t>(FieldPage::kCells)
                      : nullptr;
    return *(region.field = &page);
  }

  const Query& query_;
  const Trail& trail_;
  const Log<double>& times_;
  Regions& regions_;
};

}  // namespace gridroute::detail
