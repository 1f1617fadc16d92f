// A grid's latest edits. With them, what was worked out for the grid can follow it, and a snapshot
// can go back to what it was.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include <gridroute/grid.hpp>

namespace gridroute::detail {

/// It tells one state of one grid from any other.
struct Moment {
  std::uint64_t identity = 0;
  std::uint64_t edits = 0;

  friend bool operator==(const Moment&, const Moment&) = default;
};

/// All that a cell is, but for its links.
struct CellState {
  double cost;
  double height;
  Times times;
  int portal;
  Terrain terrain;
  std::uint8_t lock;
  /// A bit for each Direction.
  std::uint8_t closed_exits;
  std::vector<Closure> closures;
};

struct Edit {
  /// That of the grid before the edit.
  std::uint64_t identity;
  Cell cell;
  CellState before;
  /// If a link from the cell was set: as it was before, with kInfinity for none.
  std::optional<Link> link;

  /// Whether the cell, as it is `now`, may allow a move that it did not, or a cheaper one.
  [[nodiscard]] bool loosens(const GridData& now) const;
};

/// What all the snapshots of a grid hold between them, so that they count as one owner.
using Keeper = std::shared_ptr<GridData>;

struct History {
  History() = default;
  /// A copy has the same past, and no snapshots.
  History(const History& other) : edits(other.edits), is_watched(other.is_watched.load()) {}
  History& operator=(const History&) = delete;

  std::vector<Edit> edits;
  /// Edits are noted only once somebody has asked for the moment.
  mutable std::atomic<bool> is_watched = false;
  /// A snapshot may be read while another thread edits the grid.
  std::mutex mutex;
  std::weak_ptr<Keeper> keeper;
};

/// The grid's present moment, for a later call of `edits_since`.
[[nodiscard]] Moment watch(const GridData& data);

/// Nothing if they are not known: the moment is too long ago, or is not in this grid's past.
[[nodiscard]] std::optional<std::span<const Edit>> edits_since(const GridData& data, Moment moment);

/// Lets one cell be changed for as long as it lives, and notes that in the history.
class CellEdit {
 public:
  CellEdit(Grid& grid, Cell cell, std::optional<Link> link = std::nullopt);

  [[nodiscard]] GridData& data() const { return *data_; }

 private:
  GridData* data_;
  std::unique_lock<std::mutex> lock_;
};

}  // namespace gridroute::detail
