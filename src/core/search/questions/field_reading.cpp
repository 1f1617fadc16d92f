// Reading a field: costs, routes, next steps and sources.
#include <algorithm>
#include <tuple>

#include "core/costs.hpp"
#include "cpu/huge_pages.hpp"
#include "search/footprint.hpp"
#include "search/questions/field.hpp"
#include "search/run_query.hpp"

namespace gridroute::detail {

template <class Read>
auto FieldData::reading(bool needs_grid, Read read) {
  const std::lock_guard lock(mutex_);
  if (is_spoilt_) throw InputError("the field's last update failed; update it again");
  if (!needs_grid) return read();
  grid_ = past_.grid();
  const OnExit finish([&] { let_go(grid_); });
  try {
    if (const Moment moment = GridPlanes::read(grid_).moment; moment != shown_) {
      // The user's grid has changed, and this is a copy of how it was.
      past_ = core::Snapshot(grid_);
      if (query_) {
        const Features features = query_->features;
        query_->planes = GridPlanes(grid_);
        fit_walker(*query_, workspace_);
        query_->features = features;
      }
      shown_ = moment;
    }
    return read();
  } catch (const OutOfBudget&) {
    refuse_for_memory(make_field_query(grid_, trip_, rules_, options_), workspace_.budget.limit());
  }
}

const double* FieldData::cost_apart(Cell cell) const {
  const auto found = std::lower_bound(apart_.begin(), apart_.end(), std::pair(cell, 0.0));
  return found != apart_.end() && found->first == cell ? &found->second : nullptr;
}

double FieldData::cost_of(Cell cell) {
  if (const double* const cost = cost_apart(cell)) return capped(*cost);
  const double cost = capped(values_->cost(cell));
  return cost != kInfinity && options_.backward && !may_start_on(cell) ? kInfinity : cost;
}

Route FieldData::route_of(Cell cell) {
  if (cost_apart(cell) == nullptr) {
    Route route{.cost = cost_of(cell), .path = values_->path(cell), .times = values_->times(cell)};
    // Where two sources are as near, the route has the one that `source` names.
    if (sources_.size() > 1 && source_on(route.path[0]) != source_of(cell)) {
      route.path.clear();
      for (auto state = values_->ending_on(cell); state != FieldValues::kNoState;
           state = values_->before(state))
        route.path.push_back(values_->cell_of(state));
      std::reverse(route.path.begin(), route.path.end());
    }
    if (options_.backward) std::reverse(route.path.begin(), route.path.end());
    if (rules_.breaks > 0) route.breaks = walls_entered(query_->planes, route.path);
    note_visits(route, trip_);
    // The values do not count unlimited breaks.
    if (route.breaks.empty() || !query_->has(Feature::unlimited_breaks) ||
        !core::costs_are_exact(grid_, rules_)) {
      return route;
    }
  }
  Workspace workspace({.max_memory = workspace_.budget.limit()});
  return solve_for(cell, workspace, true).value();
}

std::optional<Cell> FieldData::next_of(Cell cell) {
  if (cost_apart(cell) != nullptr) {
    const std::vector<Cell> path = route_of(cell).path;
    return path.size() > 1 ? std::optional(path[1]) : std::nullopt;
  }
  const FieldValues::State earlier = values_->before(values_->ending_on(cell));
  return earlier == FieldValues::kNoState ? std::nullopt : std::optional(values_->cell_of(earlier));
}

int FieldData::source_on(Cell end) const {
  const auto found = std::lower_bound(sources_.begin(), sources_.end(), std::pair(end, 0));
  return found != sources_.end() && found->first == end ? found->second : -1;
}

int FieldData::source_of(Cell cell) {
  if (sources_.size() <= 1) return static_cast<int>(sources_.size()) - 1;
  if (cost_apart(cell) != nullptr) return source_on(route_of(cell).path.back());
  source_by_state_.ensure(values_->states(), Fill::zeros);
  std::vector<FieldValues::State> unknown;
  FieldValues::State state = values_->ending_on(cell);
  for (; state != FieldValues::kNoState && source_by_state_[state] == 0;
       state = values_->before(state))
    unknown.push_back(state);
  const int source = state != FieldValues::kNoState ? source_by_state_[state] - 2
                                                    : source_on(values_->cell_of(unknown.back()));
  for (const FieldValues::State passed : unknown) source_by_state_[passed] = source + 2;
  return source;
}

double FieldData::cost(Cell cell) {
  return reading(options_.backward, [&] { return cost_of(cell); });
}

std::optional<Route> FieldData::route(Cell cell) {
  return reading(true, [&] { return cost_of(cell) == kInfinity ? Answer() : route_of(cell); });
}

std::optional<Cell> FieldData::next(Cell cell) {
  return reading(true, [&] { return cost_of(cell) == kInfinity ? std::nullopt : next_of(cell); });
}

int FieldData::source(Cell cell) {
  return reading(true, [&] { return cost_of(cell) == kInfinity ? -1 : source_of(cell); });
}

std::vector<Cell> FieldData::next_cells() {
  const std::vector<double> all = costs();
  return reading(true, [&] {
    std::vector<Cell> cells;
    cells.reserve(all.size());
    GridPlanes::read(grid_).box().for_each_cell([&](Cell cell) {
      cells.push_back(all[cells.size()] == kInfinity ? cell : next_of(cell).value_or(cell));
    });
    return cells;
  });
}

std::vector<int> FieldData::sources() {
  const std::vector<double> all = costs();
  return reading(true, [&] {
    std::vector<int> found;
    found.reserve(all.size());
    GridPlanes::read(grid_).box().for_each_cell(
        [&](Cell cell) { found.push_back(all[found.size()] == kInfinity ? -1 : source_of(cell)); });
    return found;
  });
}

std::vector<Cell> FieldData::cells() {
  return reading(options_.backward, [&] {
    // A strip's cells in reach, as bits, are far quicker to sort than the cells.
    std::vector<std::pair<Cell, std::uint64_t>> words;
    const auto add = [&](Cell cell) {
      const Cell word{cell.row, cell.col / 64};
      if (words.empty() || words.back().first != word) words.emplace_back(word, 0);
      words.back().second |= std::uint64_t{1} << cell.col % 64;
    };
    for (const auto& [cell, cost] : apart_) add(cell);
    if (values_) {
      values_->for_each_strip([&](Cell first, std::span<const double> costs) {
        for (int i = 0; i < std::ssize(costs); ++i) {
          if (capped(costs[i]) != kInfinity) add({first.row, first.col + i});
        }
      });
    }
    std::sort(words.begin(), words.end());
    std::vector<Cell> cells;
    for (auto word = words.begin(); word != words.end();) {
      const Cell at = word->first;
      std::uint64_t bits = 0;
      for (; word != words.end() && word->first == at; ++word) bits |= word->second;
      for (; bits != 0; bits &= bits - 1) {
        const Cell cell{at.row, 64 * at.col + std::countr_zero(bits)};
        const double* const apart = cost_apart(cell);
        if (apart != nullptr ? capped(*apart) != kInfinity
                             : !options_.backward || may_start_on(cell))
          cells.push_back(cell);
      }
    }
    return cells;
  });
}

// A backward search also reaches walls, and the cells beside those that may be entered.
void FieldData::keep_starts(const GridPlanes& fitted, std::span<double> costs) const {
  for (Cell origin{}; origin.row < grid_.rows(); origin.row += kBitboardSide) {
    for (origin.col = 0; origin.col < grid_.cols(); origin.col += kBitboardSide) {
      Bitboard left = cells_on_map(origin, grid_.rows(), grid_.cols()) &
                      ~fitted.open()[fitted.layout().index(origin)];
      for (; left != 0; left &= left - 1) {
        const Cell cell = first_cell(origin, left);
        if (!fitted.has(Bits::door, cell) || !may_start_on(cell))
          costs[fitted.offset(cell)] = kInfinity;
      }
    }
  }
}

std::vector<double> FieldData::costs() {
  return reading(options_.backward, [&] {
    const auto cols = static_cast<std::size_t>(outline_.cols());
    const auto offset = [&](Cell cell) { return cell.row * cols + cell.col; };
    std::vector<double> all;
    reserve_in_huge_pages(all, outline_.rows() * cols);
    all.assign(outline_.rows() * cols, kInfinity);
    if (query_) {
      values_->for_each_strip([&, most = max_cost_](Cell first, std::span<const double> costs) {
        double* __restrict const out = &all[offset(first)];
        const double* __restrict const offers = costs.data();
        for (std::size_t i = 0; i < costs.size(); ++i)
          out[i] = offers[i] < out[i] ? offers[i] : out[i];
        for (std::size_t i = 0; most != kInfinity && i < costs.size(); ++i) out[i] = capped(out[i]);
      });
      if (options_.backward) keep_starts(query_->planes, all);
    }
    for (const auto& [cell, cost] : apart_) all[offset(cell)] = capped(cost);
    for (const Cell cell : trip_.blocked) all[offset(cell)] = cost_of(cell);
    return all;
  });
}

std::optional<Cell> FieldData::nearest_to(std::span<const Cell> cells) {
  const core::Lattice lattice(outline_, rules_);
  std::tuple<std::int64_t, double, Cell> best{INT64_MAX, kInfinity, {}};
  values_->for_each_strip([&](Cell first, std::span<const double> costs) {
    const Box strip{first, {first.row, first.col + static_cast<int>(costs.size()) - 1}};
    for (const Cell goal : cells) {
      if (lattice.is_plain() && lattice.flight({}, strip.gap_to(Box::of(goal))) > std::get<0>(best))
        continue;
      for (int i = 0; i < std::ssize(costs); ++i) {
        const Cell cell{first.row, first.col + i};
        if (costs[i] != kInfinity)
          best = std::min(best, {lattice.flight(cell, goal), costs[i], cell});
      }
    }
  });
  return std::get<1>(best) == kInfinity ? std::nullopt : std::optional(std::get<2>(best));
}

}  // namespace gridroute::detail
