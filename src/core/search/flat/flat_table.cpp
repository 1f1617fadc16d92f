#include "search/flat/flat_table.hpp"

#include <algorithm>
#include <cstring>

#include "cpu/dispatch.hpp"
#include "cpu/vectors.hpp"
#include "search/table/passing.hpp"

namespace gridroute::detail {
namespace {

constexpr std::uint32_t kMostPlanes = 20;
constexpr std::uint32_t kForbidden = UINT32_MAX;

double price_of(const Transition& move) { return move.fixed + move.per_cell; }

template <class T>
std::uint32_t place_among(std::vector<T>& all, const T& one) {
  if (std::ranges::find(all, one) == all.end()) all.push_back(one);
  return static_cast<std::uint32_t>(std::ranges::find(all, one) - all.begin());
}

using TwoBitboards = VectorOf<Bitboard, 16>;

/// The cells that have one of the plane's at an offset of at most one row and one column.
[[gnu::always_inline]] inline TwoBitboards cells_beside(const Bitboard* first,
                                                        std::ptrdiff_t stride, Cell offset) {
  const auto in_band = [&](int band) GRIDROUTE_INLINE {
    TwoBitboards cells;
    std::memcpy(&cells, reinterpret_cast<const std::uint8_t*>(first + band * stride) + offset.col,
                sizeof cells);
    return cells;
  };
  if (offset.row == 0) return in_band(0);
  return offset.row > 0 ? (in_band(0) & ~kTopRow) >> 1 | (in_band(1) & kTopRow) << 7
                        : (in_band(0) & ~kBottomRow) << 1 | (in_band(-1) & kBottomRow) >> 7;
}

/// Meets every mode, and notes all that decides the size of the arrays.
bool measure(FlatTable& flat, const Context& context, const Task& task) {
  RuleTable& table = context.table;
  const Grid& grid = context.query.grid;
  for (const Mode& mode : task.modes) flat.modes = std::max(flat.modes, table.number(mode) + 1);
  for (ModeId mode = 0; mode < flat.modes; ++mode) {
    flat.planes = std::max(flat.planes, table.place(mode).plane + 1);
    for (const Transition& move : table.transitions(mode)) {
      if (move.mode == kAbsent) continue;
      flat.modes = std::max(flat.modes, move.mode + 1);
      flat.frame = {std::max(flat.frame.row, std::abs(move.offset.row)),
                    std::max(flat.frame.col, std::abs(move.offset.col))};
      if (move.ahead != Ahead::any ||
          place_among(flat.prices, price_of(move)) == FlatTable::kMostPrices)
        return false;
    }
    if (flat.modes >> FlatState::kModeBits != 0 || flat.planes > kMostPlanes) return false;
  }
  std::ranges::sort(flat.prices);
  flat.width = grid.cols() + flat.frame.col;
  const double area = (grid.rows() + 2.0 * flat.frame.row + 1) * flat.width;
  if (area > 4.0 * static_cast<double>(context.query.cells()) + 4096 ||
      area * flat.planes > INT32_MAX)
    return false;
  if (4 * area * flat.planes > static_cast<double>(context.workspace.budget.room())) return false;
  flat.area = static_cast<std::uint32_t>(area);
  return true;
}

/// One move serves both open ground and walls, where the two differ only in the mode.
void add_move(FlatTable& flat, std::size_t first, ModeId from, std::uint32_t from_plane,
              const Transition& move) {
  const std::uint32_t stride =
      flat.number_of(move.offset, move.plane) - flat.number_of({}, from_plane);
  const std::uint32_t guard =
      move.obstacles == Obstacles::none
          ? 0
          : 1U << std::min(place_among(flat.guards, {move.offset, move.obstacles}), 8U);
  for (const Ground ground : {Ground::open, Ground::wall}) {
    if (ground != move.ground && move.kind != MoveKind::wait) continue;
    const auto side = static_cast<std::size_t>(ground);
    std::size_t index = first;
    for (; index < flat.moves.size(); ++index) {
      const FlatMove& other = flat.moves[index];
      if (other.stride == stride && other.guard == guard && other.bars[side] == kForbidden &&
          flat.origins[index].second == move.offset)
        break;
    }
    if (index == flat.moves.size()) {
      flat.moves.push_back({stride, guard, {kForbidden, kForbidden}, {}});
      flat.origins.emplace_back(from, move.offset);
    }
    flat.moves[index].bars[side] = kPerLevel * move.level | kFlags;
    flat.moves[index].tags[side] =
        static_cast<std::uint32_t>(index) << FlatState::kModeBits | move.mode;
  }
}

}  // namespace

std::optional<FlatTable> FlatTable::compile(const Context& context, const Task& task) {
  FlatTable flat;
  if (!measure(flat, context, task)) return std::nullopt;
  for (const double price : flat.prices) {
    for (ModeId mode = 0; mode < flat.modes; ++mode) {
      const auto add_moves = [&](bool guarded) {
        const std::size_t first = flat.moves.size();
        for (const Transition& move : context.table.transitions(mode)) {
          if (move.mode != kAbsent && price_of(move) == price &&
              (move.obstacles != Obstacles::none) == guarded)
            add_move(flat, first, mode, context.table.place(mode).plane, move);
        }
        return static_cast<std::uint32_t>(flat.moves.size());
      };
      flat.rows.push_back(
          {static_cast<std::uint32_t>(flat.moves.size()), add_moves(false), add_moves(true)});
      if (flat.guards.size() > 8 || flat.rows.back().end - flat.rows.back().begin > kMostInRow ||
          flat.moves.size() >= FlatState::kNoMove)
        return std::nullopt;
    }
  }
  // The search looks ahead by two.
  flat.moves.resize(flat.moves.size() + 2);
  return flat;
}

void FlatTable::for_each_guard(const Context& context,
                               const std::function<void(std::uint32_t, std::uint32_t)>& add) const {
  const Query& query = context.query;
  const BitboardLayout& layout = query.planes.layout();
  for (std::size_t bit = 0; bit < guards.size(); ++bit) {
    const auto [step, obstacles] = guards[bit];
    for (Cell origin{}; origin.row < query.grid.rows(); origin.row += kBitboardSide) {
      for (origin.col = 0; origin.col < query.grid.cols(); origin.col += 2 * kBitboardSide) {
        const auto cells = [&, index = layout.index(origin)](Bits which,
                                                             Cell offset) GRIDROUTE_INLINE {
          return cells_beside(query.planes.plane(which) + index, layout.stride(), offset);
        };
        const auto ground = [&](Cell offset) GRIDROUTE_INLINE {
          return cells(Bits::open, offset) |
                 (query.rules.breaks > 0 ? cells(Bits::wall, offset) : TwoBitboards{});
        };
        TwoBitboards found = ground({}) & passing(query, step, obstacles, cells);
        if ((found[0] | found[1]) == 0) continue;
        found &= ground(step);
        for (const int half : {0, 1}) {
          for (Bitboard left = found[half]; left != 0; left &= left - 1)
            add(number_of(first_cell(origin, left)) + half * kBitboardSide, 1U << bit);
        }
      }
    }
    context.workspace.pass_time(layout.size());
  }
}

}  // namespace gridroute::detail
