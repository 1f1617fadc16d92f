// Which node, if any, stands on a cell.
#pragma once

#include <array>
#include <cstdint>

#include "search/jump/storage.hpp"

namespace gridroute::detail::jump {

using NodeIndex = std::uint32_t;
inline constexpr NodeIndex kNoNode = UINT32_MAX;

/// Jump points are often sparse, so a page is as small as a bitboard.
class NodeTable {
 public:
  explicit NodeTable(MemoryBudget& budget) : directory_(budget), books_(budget), pages_(budget) {}

  void restart(const Grid& grid) {
    directory_.restart(grid);
    books_.clear();
    pages_.clear();
  }

  [[nodiscard]] std::size_t pages() const { return pages_.size(); }

  [[gnu::always_inline]] NodeIndex& operator[](Cell cell) {
    const auto place = directory_.place_of(cell);
    Book* book = directory_[place];
    if (book == nullptr) book = &directory_.set(place, blank_book());
    Page*& page = (*book)[(cell.row & 56) | (cell.col >> 3 & 7)];
    if (page == nullptr) page = &blank_page();
    return (*page)[(cell.row & 7) << 3 | (cell.col & 7)];
  }

 private:
  using Page = std::array<NodeIndex, 64>;
  /// The pages of one block.
  using Book = std::array<Page*, 64>;

  [[gnu::noinline]] Book& blank_book() { return books_.take() = {}; }
  Page& blank_page() {
    Page& page = pages_.take();
    page.fill(kNoNode);
    return page;
  }

  Directory<Book> directory_;
  Pool<Book> books_;
  Pool<Page> pages_;
};

}  // namespace gridroute::detail::jump
