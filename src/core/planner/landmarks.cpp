// Making landmarks: the looser rules, where each one stands, and the unit of their costs.
#include "planner/landmarks.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "search/choice.hpp"
#include "search/footprint.hpp"
#include "search/on_exit.hpp"
#include "search/tiles/layer_tiles.hpp"

namespace gridroute::detail {
namespace {

constexpr double kMostUnits = 65534;

/// Makes octile steps whole: with a `step_cost` of 17, a diagonal one that costs 24.
class DearDiagonals final : public CustomRule {
 public:
  explicit DearDiagonals(std::int64_t extra) : extra_(extra) {}

  [[nodiscard]] std::string name() const override { return "dear diagonals"; }
  [[nodiscard]] bool is_the_same_everywhere() const override { return true; }
  [[nodiscard]] std::optional<Effect> apply(int /*mode*/, const Step& step) const override {
    return Effect{.extra_step_cost = manhattan(step.from, step.to) == 2 ? extra_ : 0};
  }

 private:
  std::int64_t extra_;
};

/// Every key is held and every wall may be broken. Turns keep their price, and short runs their
/// limits, since without them the bounds would be far too low.
Rules looser_rules(const Query& query) {
  Rules rules = query.rules;
  rules.custom.clear();
  rules.facing.reset();
  rules.holding = UINT32_MAX;
  if (rules.breaks > 0) rules.breaks = kUnlimited;
  const std::int64_t headings =
      rules.diagonal == Diagonal::none && rules.shape == CellShape::square ? 4 : 8;
  if (rules.max_run > 48 / headings || rules.max_run >= 8 * rules.min_run) {
    rules.max_run = kUnlimited;
    rules.min_run = 1;
    rules.no_reverse = false;
  }
  return rules;
}

Query query_for(const Grid& grid, const GridPlanes& planes, const Rules& rules) {
  Query query{grid, planes, {}, {}, {}, rules, false};
  query.backward = query.keeps_doors = query.is_fitted = true;
  classify(query);
  return query;
}

/// Calls `use(tiles)` with the costs to the spot.
template <class Use>
void search_towards(Cell spot, const Query& query, Workspace& workspace, Use use) {
  RuleTable table(query, workspace, Dominance::breaks);
  const Task task{Purpose::field, {&spot, 1}, table.seeds()};
  Method method = Method::whole16;
  const Findings findings = search({query, workspace, table}, task, method);
  // Rules that are too intricate for tiles are also too costly to prepare for.
  if (findings.field->tiles() == nullptr) throw OutOfBudget{};
  use(*findings.field->tiles());
}

/// For each cell of a tile, over all poses: its least value rounded down, and its most rounded up.
struct Extremes {
  std::array<std::uint16_t, kTileArea> least;
  std::array<std::uint16_t, kTileArea> most;
};

template <class Lane>
Extremes extremes_of(const Lane* values, std::uint32_t poses, double factor) {
  using Real = std::conditional_t<sizeof(Lane) == 2, float, double>;
  std::array<Lane, kTileArea> least;
  std::array<Lane, kTileArea> most;
  least.fill(kNoValue<Lane>);
  most.fill(0);
  for (std::uint32_t pose = 0; pose < poses; ++pose, values += kTileArea) {
    for (std::size_t i = 0; i < kTileArea; ++i) {
      const Lane value = values[i];
      least[i] = value < least[i] ? value : least[i];
      most[i] = value > most[i] ? value : most[i];
    }
  }
  // But for octile steps the factor is a power of two, so the products are exact. These loops
  // become vector code.
  if constexpr (std::is_same_v<Lane, std::uint16_t>) {
    if (factor >= 1 && factor < kMostUnits) {
      const auto times = static_cast<Lane>(factor);
      const auto limit = static_cast<Lane>(kMostUnits / factor);
      for (std::size_t i = 0; i < kTileArea; ++i) {
        // All ones stay so, and any other that is too high becomes one less.
        const auto low = static_cast<Lane>((least[i] * times) | -int{least[i] > limit});
        least[i] = low - Lane{(least[i] > limit) != (least[i] == kNoValue<Lane>)};
        most[i] = (most[i] * times) | -int{most[i] > limit};
      }
      return {least, most};
    }
  }
  const auto scaled = [times = static_cast<Real>(factor)](Lane value, Real cap) {
    const Real product = static_cast<Real>(value) * times;
    return product < cap ? product : cap;
  };
  Extremes units;
  for (std::size_t i = 0; i < kTileArea; ++i) {
    units.least[i] =
        static_cast<int>(scaled(least[i], kMostUnits)) | -int{least[i] == kNoValue<Lane>};
  }
  for (std::size_t i = 0; i < kTileArea; ++i) {
    const Real high = scaled(most[i], kMostUnits + 1);
    const auto whole = static_cast<int>(high);
    units.most[i] =
        (whole + int{static_cast<Real>(whole) < high}) | -int{most[i] == kNoValue<Lane>};
  }
  return units;
}

}  // namespace

bool Landmarks::can_serve(const Query& query) {
  constexpr Features kLoosened{Feature::consulted_rule, Feature::refills, Feature::unfitted,
                               Feature::ends_anywhere, Feature::spans};
  return query.features.are_within(kTileFeatures | kLoosened) &&
         !query.features.has_any({Feature::jumps, Feature::long_steps}) &&
         query.rules.min_run < std::min(query.grid.rows(), query.grid.cols());
}

Landmarks::Landmarks(const Query& query, Workspace& workspace)
    : workspace_(workspace),
      rules_(looser_rules(query)),
      search_rules_(rules_),
      cols_(static_cast<std::size_t>(query.grid.cols())),
      last_(query.planes.data().box().high),
      has_costs_(query.planes.has_costs() && !query.planes.is_nearly_even()),
      has_exits_(query.has(Feature::exits)),
      has_portals_(query.has(Feature::portals)),
      table_(workspace.budget),
      price_(first_price(query)),
      repairs_(workspace.budget) {
  is_reversible_ = !has_exits_ && !has_portals_ && !query.has(Feature::step_prices) &&
                   (!query.has(Feature::octile) || !has_costs_ || rules_.average_costs);
}

// The first also lays out the table, and may be searched twice.
std::uint64_t Landmarks::first_price(const Query& query) {
  const Rules rules = looser_rules(query);
  const std::int64_t poses = rules.max_run != kUnlimited ? 4 * rules.max_run
                             : rules.turn_cost != 0      ? 3
                                                         : 1;
  const bool is_slow =
      query.features.has_any({Feature::octile, Feature::fractions, Feature::step_prices}) ||
      is_in_corridors(query);
  return query.cells() * (5 + poses * (is_slow ? 10 : 2));
}

GridPlanes Landmarks::looser_planes(const Grid& grid) const {
  GridPlanes planes = fitted_planes(grid, rules_, workspace_);
  planes.hide_times();
  if (!has_costs_) planes.hide_costs();
  if (!has_exits_) planes.hide_exits();
  return planes;
}

void Landmarks::add(const Grid& grid, const std::function<bool()>& goes_on) {
  Vector<std::uint16_t> row_copy(per_cost_ == 0 ? cols_ * kWidth : 0, workspace_.budget);
  const OnExit finish([&] { lay_side_by_side(row_copy); });
  for (bool more = true; more; more = goes_on && goes_on()) add_one(grid);
}

void Landmarks::lay_side_by_side(std::span<std::uint16_t> row_copy) {
  if (!std::exchange(is_by_lanes_, false)) return;
  for (int row = 0; row <= last_.row; ++row) {
    std::uint16_t* costs = at({row, 0});
    std::copy_n(costs, row_copy.size(), row_copy.begin());
    for (std::size_t col = 0; col < cols_; ++col) {
      GRIDROUTE_UNROLL(16)
      for (std::size_t lane = 0; lane < kWidth; ++lane) *costs++ = row_copy[lane * cols_ + col];
    }
  }
}

void Landmarks::add_one(const Grid& grid) {
  const std::uint64_t before = workspace_.effort;
  const GridPlanes planes = looser_planes(grid);
  const std::size_t lane = made_ % kMost;
  for (bool is_made = false; !is_made;) {
    const std::optional<Cell> spot = choose_spot(planes, lane);
    if (!spot) throw OutOfBudget{};
    search_towards(
        *spot, query_for(grid, planes, search_rules_), workspace_, [&](LayerTiles& field) {
          // A landmark on a small island would be wasted.
          if (strays_ < 32 && field.store.size() * kTileArea * 32 < planes.data().size()) {
            ++strays_;
            return;
          }
          if (per_cost_ == 0) choose_unit(field);
          is_made = field.context.query.rules.diagonal == search_rules_.diagonal;
          if (is_made) write(field, lane);
        });
  }
  workspace_.effort += planes.data().size();
  price_ = workspace_.effort - before;
  if (++made_ > kMost && renewals_due_ > 0) --renewals_due_;
}

// The farthest from all the others, on the rim if that is nearly as far. Of the map it looks at
// only a few cells, which are spread evenly.
std::optional<Cell> Landmarks::choose_spot(const GridPlanes& planes, std::size_t lane) {
  const Cell last = planes.data().box().high;
  const auto steps = [](int side) { return std::clamp(side / 8, 1, 48); };
  struct Sample {
    Cell place;
    Cell cell;
    int nearest = kUnreached;
  };
  std::vector<Sample> reached;
  std::vector<Sample> unreached;
  std::vector<Box> by_row(steps(last.row) + 1);
  std::vector<Box> by_col(steps(last.col) + 1);
  Box{{}, {steps(last.row), steps(last.col)}}.for_each_cell([&](Cell place) {
    const Cell point{last.row * place.row / steps(last.row),
                     last.col * place.col / steps(last.col)};
    Sample sample{place, point};
    const int radius = planes.is_open(point) ? 0 : 4;
    planes.for_each(Bits::open, Box::of(point).grown(radius, planes.data().box()),
                    [&](Cell cell) { sample.cell = cell; });
    if (!planes.is_open(sample.cell)) return;
    for (std::size_t other = 0; other < count(); ++other) {
      if (other != lane) sample.nearest = std::min<int>(sample.nearest, at(sample.cell, other));
    }
    (sample.nearest == kUnreached ? unreached : reached).push_back(sample);
    if (sample.nearest == kUnreached) return;
    by_row[place.row].take_in(Box::of(place));
    by_col[place.col].take_in(Box::of(place));
  });
  if (reached.empty() || (3 * unreached.size() > reached.size() && strays_ < 32)) {
    if (unreached.empty()) return std::nullopt;
    return unreached[strays_ * strays_ * 7 % unreached.size()].cell;
  }
  const auto merit = [&](const Sample& sample) {
    const Box& row = by_row[sample.place.row];
    const Box& col = by_col[sample.place.col];
    const bool is_on_rim = row.low == sample.place || row.high == sample.place ||
                           col.low == sample.place || col.high == sample.place;
    return sample.nearest * (is_on_rim ? 3 : 1);
  };
  return std::ranges::max(reached, {}, merit).cell;
}

void Landmarks::choose_unit(LayerTiles& field) {
  const Query& query = field.context.query;
  // A few very dear cells must not coarsen the unit, so each tile counts by its cheapest.
  double far = 1e-30;
  for (std::uint32_t number = 0; number < field.store.size(); ++number) {
    field.store.with_values(number, [&]<class Lane>(const Lane* values) {
      const Lane least = *std::min_element(values, values + kTileArea);
      if (least != kNoValue<Lane>) far = std::max(far, field.store.cost_of(least));
    });
  }
  const double room = std::min(kMostUnits / (1.1 * far), 0x1p60);
  const double scale = rules_.average_costs && has_costs_ ? 2 : 1;
  // Whole lengths of a straight and a diagonal step, the finest first.
  constexpr std::array<std::pair<std::int64_t, std::int64_t>, 3> kOctiles{
      {{29, 41}, {12, 17}, {5, 7}}};
  std::pair<std::int64_t, std::int64_t> lengths{1, 1};
  for (const auto& pair : kOctiles) {
    if (query.has(Feature::octile) && lengths.first == 1 &&
        scale * static_cast<double>(pair.first) <= room)
      lengths = pair;
  }
  const auto [straight, diagonal] = lengths;
  constexpr Features kExact =
      kStepRules | kBreakRules | Features{Feature::wide_costs,  Feature::one_corner,
                                          Feature::any_corners, Feature::average_costs,
                                          Feature::doors,       Feature::backward};
  is_exact_ = query.features.are_within(kExact) && scale <= room && rules_.step_cost < kMostUnits &&
              rules_.break_cost < kMostUnits && (straight > 1 || !query.has(Feature::octile));
  per_search_cost_ = is_exact_ ? scale : std::exp2(std::floor(std::log2(room)));
  per_cost_ = per_search_cost_ * (is_exact_ ? static_cast<double>(straight) : 1);
  // Neither step may count for more than it costs.
  const double excess =
      static_cast<double>(diagonal) / static_cast<double>(straight) / std::numbers::sqrt2;
  unit_ = 1 / (per_cost_ * (is_exact_ ? std::max(excess, 1.0) : 1));
  const auto step = static_cast<double>(rules_.step_cost);
  step_prices_ = {step * static_cast<double>(straight), step * static_cast<double>(diagonal)};
  if (is_exact_ && straight > 1) {
    search_rules_.diagonal = Diagonal::uniform;
    search_rules_.step_cost *= straight;
    search_rules_.break_cost *= straight;
    search_rules_.custom = {std::make_shared<DearDiagonals>(
        static_cast<std::int64_t>(rules_.step_cost) * (diagonal - straight))};
  }

  const bool pays_on_entry = has_costs_ && !rules_.average_costs;
  if (is_reversible_)
    entry_prices_ = {pays_on_entry ? per_cost_ * step : 0,
                     per_cost_ * static_cast<double>(rules_.break_cost)};

  // A vector that is loaded at the last cell reads past it.
  table_.ensure(query.cells() * kWidth + 16, Fill::none);
  std::fill_n(table_.data(), query.cells() * kWidth + 16, kUnreached);
  is_by_lanes_ = true;
  query.planes.data().box().for_each_cell(
      [&](Cell cell) { at(cell, kMost) = entry_price(query.planes, cell); });
}

void Landmarks::write(LayerTiles& field, std::size_t lane) {
  const GridPlanes& planes = field.context.query.planes;
  const Box map = planes.data().box();
  if (made_ >= kMost) map.for_each_cell([&](Cell cell) { at(cell, lane) = kUnreached; });
  const std::size_t stride = is_by_lanes_ ? 1 : kWidth;
  const double factor = per_search_cost_ / field.store.scale();
  for (const std::uint32_t number : field.store.in_reading_order()) {
    Extremes units;
    field.store.with_values(number, [&](const auto* values) {
      units = extremes_of(values, field.program.poses(), factor);
    });
    const Cell corner = field.store.corner_of(field.store.layer_tile(number).tile);
    const Cell last = back_from(square_at(corner, kTileSide).grown(0, map).high, corner);
    for (int row = 0; row <= last.row; ++row) {
      const Cell first{corner.row + row, corner.col};
      const std::uint16_t* const least = &units.least[std::size_t{kTileSide} * row];
      const std::uint16_t* const most = &units.most[std::size_t{kTileSide} * row];
      std::uint16_t* const costs = &at(first, lane);
      std::uint16_t* const slacks = &at(first, kMost);
      for (int col = 0; col <= last.col; ++col) costs[col * stride] = least[col];
      if (is_exact_) continue;
      std::array<std::uint16_t, kTileSide> entries{};
      for (int col = 0; col <= last.col && entry_prices_ != std::array{0.0, 0.0}; ++col)
        entries[col] = entry_price(planes, moved(first, {0, col}));
      for (int col = 0; col < kTileSide; ++col) {
        // No slack is enough for a pose that leads nowhere.
        const bool strands = int{most[col] == kUnreached} > int{least[col] == kUnreached};
        entries[col] =
            strands ? kUnreached : std::min<int>(most[col] - least[col] + entries[col], kUnreached);
      }
      for (int col = 0; col <= last.col; ++col)
        slacks[col * stride] = std::max(slacks[col * stride], entries[col]);
    }
  }
}

bool Landmarks::bound(const Query& query) const {
  const Rules& rules = query.rules;
  return made_ > 0 && !need_repair() && rules.max_run <= rules_.max_run &&
         rules.min_run >= rules_.min_run && (rules.no_reverse || !rules_.no_reverse) &&
         (!has_costs_ || query.planes.has_costs());
}

bool Landmarks::tell_apart(Cell one, Cell other) const {
  if (made_ == 0) return false;
  // Lanes that are not in use are unreached everywhere. This loop becomes vector code.
  int differences = 0;
  for (std::size_t lane = 0; lane < kMost; ++lane)
    differences |= int{at(one)[lane] == kUnreached} ^ int { at(other)[lane] == kUnreached };
  return differences != 0;
}

}  // namespace gridroute::detail
