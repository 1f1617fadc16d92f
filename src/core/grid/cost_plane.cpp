#include "grid/cost_plane.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <string>

#include <gridroute/error.hpp>

#include "core/costs.hpp"
#include "cpu/dispatch.hpp"
#include "cpu/vectors.hpp"
#include "grid/grid_data.hpp"

namespace gridroute::detail {
namespace {

constexpr std::size_t kClasses = kMaxCellCost + 1;
using DigitCounts = std::array<std::uint32_t, 10>;

/// A byte is its own class. Doubles have eight classes to each doubling, from 2^-12 to 2^20: their
/// leading bits, less these.
constexpr int kClassShift = 49;
constexpr std::int64_t kFirstClass = (1023 - 12) * 8;

std::size_t class_of_double(double cost) {
  const std::int64_t bits = std::bit_cast<std::int64_t>(cost) >> kClassShift;
  return std::clamp<std::int64_t>(bits - kFirstClass, 0, kClasses - 1);
}

bool fits_byte(double cost) { return cost <= kMaxCellCost && !is_fraction(cost); }

struct CountDigits {
  std::span<const std::uint8_t> costs;

  template <Isa isa>
  [[gnu::always_inline]] DigitCounts run() const {
    constexpr std::size_t kWidth = isa == Isa::avx2 ? 32 : 16;
    using Bytes = VectorOf<std::uint8_t, kWidth>;
    DigitCounts counts{};
    std::size_t at = 0;
    while (at + kWidth <= costs.size()) {
      std::array<Bytes, counts.size()> lanes{};
      // As many vectors as a byte can count.
      for (int i = 0; i < UINT8_MAX && at + kWidth <= costs.size(); ++i, at += kWidth) {
        Bytes cells;
        std::memcpy(&cells, &costs[at], kWidth);
#pragma GCC unroll 10
        for (std::uint8_t digit = 0; digit < 10; ++digit) {
          lanes[digit] -= reinterpret_cast<Bytes>(cells == digit);
        }
      }
      for (std::size_t digit = 0; digit < counts.size(); ++digit) {
        for (std::size_t lane = 0; lane < kWidth; ++lane) counts[digit] += lanes[digit][lane];
      }
    }
    for (const std::uint8_t cost : costs.subspan(at)) ++counts[cost];
    return counts;
  }
};

}  // namespace

void require_amount(const char* what, Cell cell, double value, bool may_be_infinite) {
  if (value >= 0 && (may_be_infinite || value != kInfinity)) return;
  const std::string text = std::isnan(value) ? "NaN" : core::cost_text(value);
  throw InputError(std::string(what) + " " + Message(cell) + " must be a " +
                   (may_be_infinite ? "" : "finite ") + "number from 0 up, not " + text);
}

std::size_t CostPlane::class_of(double cost) const {
  cost = std::min(cost, ceiling_);
  return !reals_.is_in_use() ? static_cast<std::size_t>(cost) : class_of_double(cost);
}

double CostPlane::cheapest() const {
  for (const Tally& tally : tallies_) {
    if (tally.cells != 0) return std::min(tally.least, cheapest_wall());
  }
  return cheapest_wall();
}

std::uint8_t* CostPlane::bytes_to_fill() {
  if (bytes_.empty()) bytes_.assign(size_, 1);
  return bytes_.data();
}

void CostPlane::recount(const GridData& grid) {
  if (bytes_.empty()) return;
  const CountDigits count{bytes_};
  const DigitCounts counts = on_active_isa(count);
  costly_cells_ = size_ - counts[1];
  tallies_.resize(kClasses);
  for (std::size_t cost = 0; cost < counts.size(); ++cost) {
    tallies_[cost] = {counts[cost], static_cast<double>(cost), grid.box()};
    if (counts[cost] != 0) dearest_ = std::max(dearest_, tallies_[cost].least);
  }
  tallies_[1].cells -= size_ - grid.count(Bits::open) - grid.count(Bits::door);

  // The heuristic has a use for a tight box only around a few cheap cells.
  std::size_t cheaper = 0;
  for (std::uint8_t cost = 0; cost < 10; ++cost) {
    Tally& tally = tallies_[cost];
    if ((cheaper += tally.cells) > 256) break;
    if (cost == 1) continue;
    tally.box = {};
    const std::uint8_t* at = bytes_.data();
    for (std::uint32_t i = 0; i < tally.cells; ++i, ++at) {
      at = static_cast<const std::uint8_t*>(std::memchr(at, cost, bytes_.data() + size_ - at));
      tally.box.take_in(Box::of(grid.cell_at(at - bytes_.data())));
    }
  }
}

void CostPlane::add_to_tally(const Box& box, double least, std::size_t cells) {
  if (cells == 0) return;
  tallies_.resize(kClasses);
  Tally& tally = tallies_[class_of(least)];
  if (tally.cells == 0) tally = {0, least};
  tally.cells += cells;
  tally.least = std::min(tally.least, least);
  tally.box.take_in(box);
}

void CostPlane::widen() {
  reals_.append(bytes_.begin(), bytes_.end());
  bytes_ = std::vector<std::uint8_t>();
  for (const auto& [cells, least, box] : std::exchange(tallies_, std::vector<Tally>(kClasses)))
    add_to_tally(box, least, cells);
}

void CostPlane::set(const GridData& grid, Cell cell, Terrain terrain, double cost) {
  if (tallies_.empty()) {
    if (cost == 1) return;
    static_cast<void>(bytes_to_fill());
    recount(grid);
  }
  if (!reals_.is_in_use() && !fits_byte(cost)) {
    reals_.begin<float>(size_);
    widen();
  }

  const std::size_t offset = grid.offset(cell);
  const double old = at(offset);
  costly_cells_ += static_cast<std::size_t>(cost != 1) - static_cast<std::size_t>(old != 1);
  fractions_ +=
      static_cast<std::size_t>(is_fraction(cost)) - static_cast<std::size_t>(is_fraction(old));
  dearest_ = std::max(dearest_, cost);
  if (terrain == Terrain::wall) cheapest_wall_ = std::min(cheapest_wall_, cost);
  if (grid.has(Bits::open, cell) || grid.has(Bits::door, cell)) --tallies_[class_of(old)].cells;
  if (terrain == Terrain::open || terrain == Terrain::door) add_to_tally(Box::of(cell), cost, 1);
  if (!reals_.is_in_use()) {
    bytes_[offset] = static_cast<std::uint8_t>(cost);
  } else {
    reals_.set(offset, cost);
  }
}

}  // namespace gridroute::detail
