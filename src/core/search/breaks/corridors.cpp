// Wall breaking one cell at a time, breadth first, for maps whose corridors leave a bitboard with
// only a live cell or two. runners.hpp explains its bars and keys.
#include <algorithm>
#include <limits>
#include <utility>

#include "cpu/dispatch.hpp"
#include "search/breaks/family_tree.hpp"
#include "search/breaks/runners.hpp"
#include "search/kernels.hpp"

namespace gridroute::detail {
namespace {

template <class Bar, bool KeepsTree>
class CorridorSearch {
 public:
  CorridorSearch(const Query& query, Workspace& workspace)
      : query_(query),
        workspace_(workspace),
        stride_(static_cast<std::size_t>(query.grid.cols()) + 1),
        bars_(workspace.budget, (static_cast<std::size_t>(query.grid.rows()) + 2) * stride_,
              Fill::none),
        frontiers_{{{workspace.budget, kFirstCapacity, Fill::none},
                    {workspace.budget, kFirstCapacity, Fill::none}}},
        masks_(workspace.budget, kFirstCapacity, Fill::none),
        tree_(workspace.budget) {}

  template <Isa>
  [[gnu::always_inline]] Answer run() {
    lay_out_bars();
    const Stepper<Bar> stepper(bars_.data(), stride_);
    const Bar& goal_bar = bars_[index_of(query_.goals[0])];
    const Bar unreached = goal_bar;

    Runner* frontier = frontiers_[0].data();
    Runner* next = frontiers_[1].data();
    frontier[0] = make_runner(index_of(query_.start), 1);
    std::size_t capacity = kFirstCapacity;
    std::size_t size = 1;
    std::size_t earlier_size = 1;
    std::uint64_t explored = 0;
    for (std::size_t steps = 0; size != 0; ++steps) {
      if (4 * size > capacity) make_room(frontier, next, size, capacity = 8 * size);
      std::uint8_t* const children = KeepsTree ? tree_.extend(size) : masks_.data();
      // A frontier of constant size is running down corridors, in a pattern that repeats.
      const std::size_t sent =
          size == earlier_size || size < 4
              ? stepper.template step_with_branches<KeepsTree>(frontier, size, next, children)
              : stepper.step_without_branches(frontier, size, next, children);
      workspace_.effort += size / 2;
      if ((explored += size) >= kStatesBetweenCounts) workspace_.count(std::exchange(explored, 0));
      if (goal_bar != unreached) {
        workspace_.count(explored);
        return finish(steps, frontier, size, sent);
      }
      earlier_size = std::exchange(size, sent);
      std::swap(frontier, next);
    }
    workspace_.count(explored);
    return std::nullopt;
  }

 private:
  static constexpr std::size_t kFirstCapacity = 64;
  static constexpr std::uint64_t kStatesBetweenCounts = 1024;

  [[nodiscard]] std::uint32_t index_of(Cell cell) const {
    return static_cast<std::uint32_t>(static_cast<std::size_t>(cell.row + 1) * stride_ +
                                      static_cast<std::size_t>(cell.col));
  }

  [[gnu::always_inline]] void lay_out_bars() {
    const auto open_bar = static_cast<Bar>(2 * (query_.rules.breaks + 1));
    const auto wall_bar = static_cast<Bar>(open_bar - 1);
    const std::size_t stride = stride_;
    std::fill_n(bars_.data(), stride, 0);
    std::fill_n(&bars_[index_of({query_.grid.rows(), 0})], stride, 0);
    for (int row = 0; row < query_.grid.rows(); ++row) {
      const BitboardIndex first = query_.planes.layout().index({row, 0});
      const auto* const open = reinterpret_cast<const std::uint8_t*>(query_.planes.open() + first);
      const auto* const wall = reinterpret_cast<const std::uint8_t*>(query_.planes.wall() + first);
      const auto bit = static_cast<std::uint8_t>(1U << (row & 7));
      Bar* const bars = &bars_[index_of({row, 0})];
      for (std::size_t col = 0; col < stride; ++col) {
        bars[col] = static_cast<Bar>(((open[col] & bit) != 0 ? open_bar : 0) |
                                     ((wall[col] & bit) != 0 ? wall_bar : 0));
      }
    }
  }

  [[gnu::always_inline]] void make_room(Runner*& frontier, Runner*& next, std::size_t size,
                                        std::size_t capacity) {
    Buffer<Runner> larger(workspace_.budget, capacity, Fill::none);
    std::copy_n(frontier, size, larger.data());
    frontiers_[0] = std::move(larger);
    frontiers_[1].ensure(capacity, Fill::none);
    masks_.ensure(capacity, Fill::none);
    frontier = frontiers_[0].data();
    next = frontiers_[1].data();
  }

  [[gnu::always_inline]] Route finish(std::size_t steps, const Runner* frontier, std::size_t size,
                                      std::size_t sent) {
    Route found{static_cast<double>(steps) * static_cast<double>(query_.rules.step_cost)};
    if constexpr (KeepsTree) {
      const std::uint32_t goal = index_of(query_.goals[0]);
      const auto rank = [&](Runner runner) { return std::pair(cell_of(runner) != goal, runner); };
      const Runner* const fewest_breaks = std::min_element(
          frontier, frontier + size, [&](Runner a, Runner b) { return rank(a) < rank(b); });
      const auto younger = static_cast<std::size_t>(frontier + size - 1 - fewest_breaks) + sent;
      found.path = tree_.trace(query_.goals[0], steps, younger, sent);
    }
    return found;
  }

  const Query& query_;
  Workspace& workspace_;
  std::size_t stride_;
  Buffer<Bar> bars_;
  std::array<Buffer<Runner>, 2> frontiers_;
  /// Stands in for the tree when there is none.
  Buffer<std::uint8_t> masks_;
  FamilyTree tree_;
};

template <class Bar>
Answer search_with_bars(const Query& query, Workspace& workspace) {
  if (query.wants_path) {
    CorridorSearch<Bar, true> search(query, workspace);
    return on_active_isa(search);
  }
  CorridorSearch<Bar, false> search(query, workspace);
  return on_active_isa(search);
}

}  // namespace

Answer solve_by_corridor_search(const Query& query, Workspace& workspace) {
  const bool fits_byte = 2 * (query.rules.breaks + 1) < std::numeric_limits<std::uint8_t>::max();
  return fits_byte ? search_with_bars<std::uint8_t>(query, workspace)
                   : search_with_bars<std::uint32_t>(query, workspace);
}

}  // namespace gridroute::detail
