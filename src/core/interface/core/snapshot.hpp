#pragma once

#include <cstdint>
#include <memory>

#include <gridroute/grid.hpp>

namespace gridroute::core {

/// A grid as it once was. A copy of a grid makes its next edit copy all the cells; a snapshot only
/// makes each edit note what it changed.
class Snapshot {
 public:
  explicit Snapshot(const Grid& grid);

  /// This copies the grid if it has been edited since. Any thread may call it, also during an edit.
  [[nodiscard]] Grid grid() const;

 private:
  /// It has the size, and no cells.
  Grid shell_;
  std::shared_ptr<std::shared_ptr<detail::GridData>> keeper_;
  std::uint64_t edits_;
};

}  // namespace gridroute::core
