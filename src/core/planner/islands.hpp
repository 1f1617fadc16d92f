// Parts of the map that are known to be sealed off, so that "no route" needs no second search.
#pragma once

#include <map>

#include "search/reach.hpp"

namespace gridroute::detail {

class Islands {
 public:
  explicit Islands(MemoryBudget& budget) : pieces_(budget), islands_(budget) {}

  [[nodiscard]] bool empty() const { return islands_.empty(); }
  /// Whether no route leads from one cell to the other.
  [[nodiscard]] bool part(Cell one, Cell other) const;

  /// After a query without a route: looks, for at most so much effort, whether its start or one of
  /// its marks is sealed off. The query must block no cells.
  void learn(const Query& query, Workspace& workspace, std::uint64_t effort);
  /// Forgets each island that the edits may have opened.
  void follow(const GridData& data, std::span<const Edit> edits, WalkerSize walker_size);

 private:
  struct Piece {
    Bitboard joined = 0;
    Bitboard reached = 0;
  };
  /// A bitboard, and the number of an island.
  using Key = std::pair<BitboardIndex, std::uint32_t>;
  template <class First, class Second>
  using Sorted =
      std::map<First, Second, std::less<>, BudgetAllocator<std::pair<const First, Second>>>;

  /// The first island for which `holds(island, piece)` at the cell, or kAbsent.
  template <class Holds>
  [[nodiscard]] std::uint32_t find(Cell cell, Holds holds) const;
  void forget(std::uint32_t island);

  Sorted<Key, Piece> pieces_;
  Sorted<std::uint32_t, Vector<BitboardIndex>> islands_;
  std::uint32_t next_number_ = 0;
  BitboardLayout layout_{0, 0};
  std::uint32_t keys_ = 0;
};

}  // namespace gridroute::detail
