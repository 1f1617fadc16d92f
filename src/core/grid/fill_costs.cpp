// Costs from an array, in little more time than a copy. It goes a piece of a row at a time, so that
// the array is read once and each later pass finds it in the cache.
#include <algorithm>
#include <array>
#include <cstring>

#include "cpu/dispatch.hpp"
#include "cpu/huge_pages.hpp"
#include "cpu/vectors.hpp"
#include "grid/grid_data.hpp"

namespace gridroute::detail {
namespace {

constexpr int kLongestPiece = 1024;

/// Of a piece's finite costs.
struct Summary {
  double least = kInfinity;
  double most = 0;
  std::size_t fractions = 0;
  std::size_t costly = 0;
  std::size_t infinite = 0;
  /// No cost is negative or NaN.
  bool is_sound = true;
};

struct SumUpBytes {
  std::span<const std::uint8_t> costs;

  template <Isa>
  [[gnu::always_inline]] Summary run() const {
    std::uint8_t least = UINT8_MAX;
    std::uint8_t most = 0;
    std::uint16_t costly = 0;
    for (const std::uint8_t cost : costs) {
      least = std::min(least, cost);
      most = std::max(most, cost);
      costly += cost != 1 ? 1 : 0;
    }
    return {static_cast<double>(least), static_cast<double>(most), 0, costly};
  }
};

/// Also writes the costs as doubles, with 1 for infinity, and takes those cells out of `open`.
template <class Number>
struct SumUp {
  std::span<const Number> costs;
  double* out;
  std::uint8_t* open;
  std::uint8_t row_bit;

  template <Isa isa>
  [[gnu::always_inline]] Summary run() const {
    constexpr std::size_t kWidth = isa == Isa::avx2 ? 4 : 2;
    using Given = VectorOf<Number, kWidth * sizeof(Number)>;
    using Doubles = VectorOf<double, kWidth * sizeof(double)>;
    Doubles least = kInfinity - Doubles{};
    Doubles most{};
    decltype(least < most) fractions{}, costly{}, infinite{}, sound{};
    const auto take = [&](const Given& given, double* to) __attribute__((always_inline)) {
      // Adding 0 turns -0 into 0.
      Doubles cost = __builtin_convertvector(given, Doubles) + 0.0;
      sound -= cost >= 0;
      least = cost < least ? cost : least;
      infinite -= cost == kInfinity;
      cost = cost == kInfinity ? 1 - Doubles{} : cost;
      most = most < cost ? cost : most;
      fractions -= ((cost + kMaxExactCost) - kMaxExactCost != cost) | (cost >= kMaxExactCost);
      costly -= cost != 1;
      std::memcpy(to, &cost, sizeof cost);
    };
    Given given;
    std::size_t at = 0;
    for (; at + kWidth <= costs.size(); at += kWidth) {
      std::memcpy(&given, &costs[at], sizeof given);
      take(given, out + at);
    }
    Summary sum;
    for (std::size_t lane = 0; lane < kWidth; ++lane) {
      sum = {std::min(sum.least, least[lane]),
             std::max(sum.most, most[lane]),
             sum.fractions + static_cast<std::size_t>(fractions[lane]),
             sum.costly + static_cast<std::size_t>(costly[lane]),
             sum.infinite + static_cast<std::size_t>(infinite[lane]),
             sum.is_sound && static_cast<std::size_t>(sound[lane]) * kWidth == at};
    }
    for (; at < costs.size(); ++at) {
      const double cost = costs[at] + 0.0;
      out[at] = cost == kInfinity ? 1 : cost;
      sum = {std::min(sum.least, cost),
             std::max(sum.most, out[at]),
             sum.fractions + (is_fraction(cost) ? 1 : 0),
             sum.costly + (out[at] != 1 ? 1 : 0),
             sum.infinite + (cost == kInfinity ? 1 : 0),
             sum.is_sound && cost >= 0};
    }
    if (sum.infinite != 0) close_cells(costs.data(), open, costs.size(), row_bit);
    return sum;
  }

  [[gnu::always_inline]] static void close_cells(const Number* __restrict costs,
                                                 std::uint8_t* __restrict open, std::size_t count,
                                                 std::uint8_t bit) {
    for (std::size_t i = 0; i < count; ++i)
      open[i] ^= costs[i] == std::numeric_limits<Number>::infinity() ? bit : 0;
  }
};

}  // namespace

template <class Number>
void CostPlane::fill(GridData& grid, std::span<const Number> costs) {
  struct Piece {
    double least;
    std::size_t offset;
    std::size_t size;
  };
  std::vector<Piece> cheapest;
  std::size_t open_cells = size_;
  std::array<double, kLongestPiece> converted;
  reserve_in_huge_pages(bytes_, size_);
  for (std::size_t offset = 0; offset < size_;) {
    const Cell first = grid.cell_at(offset);
    const auto piece = costs.subspan(offset, std::min(kLongestPiece, grid.cols - first.col));
    Summary sum;
    if constexpr (std::is_same_v<Number, std::uint8_t>) {
      const SumUpBytes sum_up{piece};
      sum = on_active_isa(sum_up);
      bytes_.insert(bytes_.end(), piece.begin(), piece.end());
    } else {
      auto* const open =
          reinterpret_cast<std::uint8_t*>(grid.plane(Bits::open) + grid.layout.index(first));
      const SumUp<Number> sum_up{piece, converted.data(), open,
                                 static_cast<std::uint8_t>(1U << (first.row & 7))};
      sum = on_active_isa(sum_up);
      for (std::size_t i = 0; !sum.is_sound; ++i) {
        require_amount("the cost of the cell", grid.cell_at(offset + i), piece[i], true);
      }
      if (!reals_.is_in_use() && (sum.fractions != 0 || sum.most > kMaxCellCost)) {
        reals_.begin<Number>(size_);
        widen();
      }
      const auto end = converted.begin() + std::ssize(piece);
      !reals_.is_in_use() ? void(bytes_.insert(bytes_.end(), converted.begin(), end))
                          : reals_.append(converted.begin(), end);
    }
    dearest_ = std::max(dearest_, sum.most);
    fractions_ += sum.fractions;
    costly_cells_ += sum.costly;
    open_cells -= sum.infinite;

    // The heuristic cares only for the few cheapest cells, and for the least cost of all the
    // others.
    constexpr std::size_t kPiecesLookedInto = 16;
    if (sum.least < ceiling_) {
      cheapest.push_back({sum.least, offset, piece.size()});
      if (cheapest.size() > kPiecesLookedInto) {
        const auto dearest = std::ranges::max_element(cheapest, {}, &Piece::least);
        ceiling_ = dearest->least;
        cheapest.erase(dearest);
      }
    }
    offset += piece.size();
  }
  tallies_.resize(kMaxCellCost + 1);
  for (const auto& [least, offset, size] : cheapest) {
    for (std::size_t i = offset; i < offset + size && least < ceiling_; ++i) {
      if (costs[i] >= ceiling_) continue;
      add_to_tally(Box::of(grid.cell_at(i)), at(i), 1);
      --open_cells;
    }
  }
  add_to_tally(grid.box(), ceiling_, open_cells);
}

template void CostPlane::fill(GridData&, std::span<const double>);
template void CostPlane::fill(GridData&, std::span<const float>);
template void CostPlane::fill(GridData&, std::span<const int>);
template void CostPlane::fill(GridData&, std::span<const std::uint8_t>);

}  // namespace gridroute::detail
