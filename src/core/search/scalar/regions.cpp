#include "search/scalar/regions.hpp"

#include <algorithm>
#include <cstring>

#include "search/heading.hpp"
#include "search/marks.hpp"

namespace gridroute::detail {
namespace {

constexpr int kRegionSide = Region::kSide;

template <class Test>
constexpr std::array<std::uint8_t, 512> headings_where(Test test) {
  std::array<std::uint8_t, 512> table{};
  for (unsigned cells = 0; cells < table.size(); ++cells) {
    const auto has = [&](Cell cell) { return (cells >> (3 * cell.col + cell.row + 4) & 1U) != 0; };
    for (Heading heading = 0; heading < 8; ++heading) {
      if (test(heading, has)) table[cells] |= 1U << heading;
    }
  }
  return table;
}

constexpr std::array<std::uint8_t, 512> clear_of_corners(int needed) {
  return headings_where([needed](Heading heading, auto has) {
    const auto [rows, cols] = kOffsets[heading];
    return !is_diagonal(heading) || int{has({rows, 0})} + int{has({0, cols})} >= needed;
  });
}

/// By Corners.
constexpr std::array kClearOfCorners{clear_of_corners(2), clear_of_corners(1), clear_of_corners(0)};

using Columns = std::array<std::uint64_t, kRegionSide + 2>;

Columns read_columns(const Query& query, const Bitboard* plane, Cell origin) {
  const int width = std::min(kRegionSide + 2, query.grid.cols() - origin.col + 1);
  const int last_row = std::min(origin.row + kRegionSide, query.grid.rows() - 1);
  Columns columns{};
  for (int row = origin.row - kBitboardSide; row <= last_row; row += kBitboardSide) {
    const std::uint8_t* const band = query.planes.columns_from(plane, {row, origin.col - 1});
    const int shift = row - origin.row + kBitboardSide;
    for (int col = 0; col < width; ++col) columns[col] |= std::uint64_t{band[col]} << shift;
  }
  for (std::uint64_t& column : columns) column >>= kBitboardSide - 1;
  return columns;
}

}  // namespace

const std::array<std::uint8_t, 512> Region::kHeadingsOf =
    headings_where([](Heading heading, auto has) { return has(kOffsets[heading]); });

void Regions::reset(const Query& query, bool marks_all) {
  for (const std::size_t slot : used_) directory_[slot] = nullptr;
  used_.clear();
  arena_.clear();
  spare_bytes_ = 0;
  query_ = &query;
  marks_all_ = marks_all;
  across_ = static_cast<std::size_t>(query.grid.cols() - 1) / kRegionSide + 1;
  directory_.ensure((static_cast<std::size_t>(query.grid.rows() - 1) / kRegionSide + 1) * across_,
                    Fill::zeros);
}

Region& Regions::add_region(std::size_t slot, Cell cell) {
  const Query& query = *query_;
  const Cell origin{cell.row / kRegionSide * kRegionSide, cell.col / kRegionSide * kRegionSide};
  Region& region = *arena_.take<Region>();
  region.origin = origin;
  region.has_doors = query.has(Feature::doors);
  region.clear_of_corners = &kClearOfCorners[static_cast<std::size_t>(query.rules.corners)];
  region.first_pages = {};
  region.pages = region.first_pages.data();
  region.planes = region.first_pages.size();
  const Columns open = read_columns(query, query.planes.open(), origin);
  const Columns wall =
      query.rules.breaks > 0 ? read_columns(query, query.planes.wall(), origin) : Columns{};
  for (int col = 0; col < kRegionSide + 2; ++col) {
    const bool is_inner = col > 1 && col < kRegionSide && !marks_all_;
    region.columns[col] = {open[col], wall[col], open[col], marks_all_ ? UINT32_MAX : 0,
                           is_inner ? 0x7FFFFFFEU : 0};
  }

  region.field = nullptr;
  region.closed =
      query.has(Feature::exits) ? arena_.take<std::array<std::uint32_t, 4>>(kRegionSide) : nullptr;
  for (unsigned way = 0; way < 4 && region.closed != nullptr; ++way) {
    const Columns closed = read_columns(query, query.planes.plane(closed_exits(way)), origin);
    for (int col = 0; col < kRegionSide; ++col)
      region.closed[col][way] = static_cast<std::uint32_t>(closed[col + 1] >> 1);
  }

  const auto mark = [&](Cell marked) {
    if (!is_in_square(marked, origin, kRegionSide)) return;
    Region::Column& column = region.columns[marked.col - origin.col + 1];
    column.marked |= 1U << (marked.row - origin.row);
    column.plain &= ~column.marked;
  };
  for_each_mark(query, origin, kRegionSide, mark);
  if (query.has(Feature::wrapping))
    for_each_on_edges(query.lattice(), square_at(origin, kRegionSide), 1, mark);
  for (const Bits which : {Bits::key, Bits::portal}) {
    query.planes.for_each(which, square_at(origin, kRegionSide), mark);
  }
  query.planes.for_each(Bits::door, square_at(moved(origin, {-1, -1}), kRegionSide + 2),
                        [&](Cell door) {
                          mark(door);
                          if (query.planes.is_wall(door)) return;
                          region.columns[door.col - origin.col + 1].passable |=
                              std::uint64_t{1} << (door.row - origin.row + 1);
                        });
  used_.push_back(slot);
  return *(directory_[slot] = &region);
}

void* Regions::add_page(Region& region, std::uint32_t plane, std::size_t width) {
  if (plane >= region.planes) {
    const std::uint32_t planes = plane + plane / 2 + 1;
    auto** const pages = arena_.take<void*>(planes);
    std::fill(std::copy_n(region.pages, region.planes, pages), pages + planes, nullptr);
    region.pages = pages;
    region.planes = planes;
  }
  // On a narrow map a page uses only a strip of each row, so several lie side by side.
  const std::size_t strip = width * std::min(kRegionSide, query_->grid.cols());
  if (spare_bytes_ < strip) {
    spare_bytes_ = width * kRegionSide;
    const std::size_t bytes = spare_bytes_ * std::min(kRegionSide, query_->grid.rows());
    strips_ = static_cast<std::byte*>(std::memset(arena_.take<std::byte>(bytes), 0, bytes));
  }
  spare_bytes_ -= strip;
  return region.pages[plane] = strips_ + spare_bytes_;
}

}  // namespace gridroute::detail
