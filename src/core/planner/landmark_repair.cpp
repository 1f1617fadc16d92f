// Keeping landmarks true as the map changes. They bound a route as long as no step gains more on
// any of them than it costs. An edit that makes the map dearer keeps that so. After any other, the
// costs round it are lowered until it is so again, for all the landmarks at once.
#include <algorithm>

#include "planner/landmarks.hpp"
#include "search/heading.hpp"

namespace gridroute::detail {

bool Landmarks::follow(const Grid& grid, std::span<const Edit> edits) {
  const GridPlanes real(grid);
  if ((!has_costs_ && !real.is_nearly_even()) ||
      (!has_portals_ && real.plane(Bits::portal) != nullptr))
    return false;
  renewals_due_ = count();
  if (made_ == 0) return per_cost_ == 0;
  if (!is_exact_)
    return std::ranges::none_of(edits, [&](const Edit& edit) { return edit.loosens(real.data()); });

  const GridPlanes planes = looser_planes(grid);
  if (planes.has_fractions()) return false;
  for (const Edit& edit : edits) {
    const Box places = places_on(edit.cell, rules_.walker_size);
    places.for_each_cell([&](Cell cell) { at(cell)[kMost] = entry_price(planes, cell); });
    if (!edit.loosens(real.data())) continue;
    places.grown(1, real.data().box()).for_each_cell([&](Cell cell) { repairs_.push_back(cell); });
  }
  return repairs_.size() - next_repair_ <= 256 + real.data().size() / 16;
}

void Landmarks::repair(const Grid& grid, std::uint64_t effort) {
  using L = Lanes<std::uint16_t, Isa::portable>;
  constexpr std::uint64_t kEffortPerStep = 2;
  const GridPlanes planes = looser_planes(grid);
  const auto may_enter = [&](Cell cell) {
    return planes.is_open(cell) || planes.has(Bits::door, cell) ||
           (rules_.breaks > 0 && planes.is_wall(cell));
  };
  const Heading headings = rules_.diagonal == Diagonal::none ? 4 : 8;
  const bool averages = rules_.average_costs && has_costs_;
  // The two vectors overlap, so as to leave out the slack.
  constexpr std::array<std::size_t, 2> kHalves{0, kMost - L::kWidth};

  for (const std::uint64_t enough = workspace_.effort + effort;
       need_repair() && workspace_.effort < enough;
       workspace_.effort += kEffortPerStep * headings) {
    const Cell to = repairs_[next_repair_];
    const double fee = planes.is_wall(to) ? per_cost_ * static_cast<double>(rules_.break_cost) : 0;
    for (Heading heading = may_enter(to) ? 0 : headings; heading < headings; ++heading) {
      const Cell from = ahead(to, heading);
      if (!may_enter(from) ||
          (is_diagonal(heading) &&
           int{!planes.is_open({from.row, to.col})} + int{!planes.is_open({to.row, from.col})} >
               static_cast<int>(rules_.corners)))
        continue;
      const double ground = planes.cost(to) + (averages ? planes.cost(from) : 0);
      const L::Vec price = L::all(static_cast<std::uint16_t>(
          std::min<double>(step_prices_[is_diagonal(heading) ? 1 : 0] * ground + fee, kUnreached)));
      std::array<L::Vec, 2> lowered;
      L::Mask changed{};
      for (std::size_t i = 0; i < kHalves.size(); ++i) {
        const L::Vec old = L::load(at(from) + kHalves[i]);
        lowered[i] = L::least(old, L::plus(L::load(at(to) + kHalves[i]), price));
        changed |= L::difference(old, lowered[i]);
      }
      if (!L::any(changed)) continue;
      repairs_.push_back(from);
      for (std::size_t i = 0; i < kHalves.size(); ++i) L::store(at(from) + kHalves[i], lowered[i]);
    }
    if (++next_repair_ == repairs_.size() || next_repair_ > 4096 + repairs_.size() / 2) {
      repairs_.erase(repairs_.begin(), repairs_.begin() + static_cast<std::ptrdiff_t>(
                                                              std::exchange(next_repair_, 0)));
    }
  }
  if (repairs_.empty()) repairs_ = Vector<Cell>(workspace_.budget);
}

}  // namespace gridroute::detail
