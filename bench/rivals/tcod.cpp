#include <libtcod/path.h>

#include <memory>
#include <numbers>
#include <vector>

#include "rivals.hpp"

namespace gridroute::bench {
namespace {

class TcodPaths {
 public:
  explicit TcodPaths(const Grid& grid)
      : cols_(grid.cols()),
        path_(TCOD_path_new_using_function(grid.cols(), grid.rows(), step_cost, this,
                                           std::numbers::sqrt2_v<float>),
              TCOD_path_delete) {
    for (int i = 0; i < grid.rows() * cols_; ++i) {
      open_.push_back(grid.terrain({i / cols_, i % cols_}) == Terrain::open ? 1 : 0);
    }
  }

  double search(Cell from, Cell to) {
    if (!TCOD_path_compute(path_.get(), from.col, from.row, to.col, to.row)) return -1;
    double cost = 0;
    for (Cell next; TCOD_path_walk(path_.get(), &next.col, &next.row, false); from = next) {
      cost += next.row != from.row && next.col != from.col ? std::numbers::sqrt2 : 1;
    }
    return cost;
  }

 private:
  /// Zero forbids a step. libtcod would otherwise cut corners.
  static float step_cost(int from_x, int from_y, int to_x, int to_y, void* self) {
    const auto& paths = *static_cast<const TcodPaths*>(self);
    const auto open = [&](int x, int y) { return paths.open_[y * paths.cols_ + x]; };
    return static_cast<float>(open(to_x, to_y) & open(from_x, to_y) & open(to_x, from_y));
  }

  int cols_;
  std::vector<unsigned char> open_;
  std::unique_ptr<std::remove_pointer_t<TCOD_path_t>, void (*)(TCOD_path_t)> path_;
};

}  // namespace

Pathfinder tcod_astar(const Grid& grid) {
  return [paths = std::make_shared<TcodPaths>(grid)](Cell from, Cell to) {
    return paths->search(from, to);
  };
}

}  // namespace gridroute::bench
