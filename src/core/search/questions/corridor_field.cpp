// A whole field on even ground in corridors, by breadth-first search over one number a cell. Tiles
// would reach a cell or two a visit there, and the table has nothing to say.
#include <algorithm>

#include "search/questions/field.hpp"

namespace gridroute::detail {
namespace {

class CorridorField final : public FieldValues {
 public:
  CorridorField(const Query& query, Workspace& workspace)
      : query_(query),
        stride_(static_cast<std::size_t>(query.grid.cols()) + 1),
        marks_(workspace.budget, (static_cast<std::size_t>(query.grid.rows()) + 2) * stride_ + 1,
               Fill::none) {
    lay_out();
    ways_ == 4 ? spread<4>(workspace) : spread<8>(workspace);
  }

  double cost(Cell cell) override { return cost_of(marks_[index_of(cell)]); }

  std::vector<Cell> path(Cell cell) override {
    std::vector<Cell> cells(marks_[index_of(cell)]);
    Heading heading = kUp;
    for (std::size_t left = cells.size(); (cells[left - 1] = cell), --left != 0;)
      cell = ahead(cell, heading = way_back(cell, heading));
    return cells;
  }

  State states() override { return marks_.size(); }
  State ending_on(Cell cell) override { return index_of(cell); }
  State before(State state) override {
    const Cell cell = cell_of(state);
    return marks_[state] == 1 ? kNoState : index_of(ahead(cell, way_back(cell, kUp)));
  }
  Cell cell_of(State state) override {
    return {static_cast<int>((state - 1) / stride_) - 1, static_cast<int>((state - 1) % stride_)};
  }

  void for_each_strip(const std::function<void(Cell, std::span<const double>)>& offer) override {
    std::vector<double> costs(stride_ - 1);
    for (int row = 0; row < query_.grid.rows(); ++row) {
      const std::uint32_t* const marks = &marks_[index_of({row, 0})];
      for (std::size_t col = 0; col < costs.size(); ++col) costs[col] = cost_of(marks[col]);
      offer({row, 0}, costs);
    }
  }

 private:
  /// A mark is this, or 0 for a cell that is not open, or one more than the steps to it.
  static constexpr std::uint32_t kUnreached = UINT32_MAX;

  [[nodiscard]] std::uint32_t index_of(Cell cell) const {
    return static_cast<std::uint32_t>((cell.row + 1) * stride_ + cell.col + 1);
  }
  /// Without a branch, as walls and corridors alternate at random.
  [[nodiscard]] double cost_of(std::uint32_t mark) const {
    constexpr std::array kUnlessReached{0.0, kInfinity};
    return static_cast<std::int32_t>(mark - 1) * step_cost_ + kUnlessReached[(mark - 1) >> 31];
  }

  /// Whether a diagonal step may go between cells with these marks.
  [[nodiscard]] bool may_pass(std::uint32_t one, std::uint32_t other) const {
    return int{one == 0} + int{other == 0} <= static_cast<int>(query_.rules.corners);
  }

  /// `heading` is tried first.
  [[nodiscard]] Heading way_back(Cell cell, Heading heading) const {
    for (const std::uint32_t wanted = marks_[index_of(cell)] - 1;;
         heading = (heading + 1) % ways_) {
      const Cell next = ahead(cell, heading);
      if (marks_[index_of(next)] == wanted &&
          (!is_diagonal(heading) || may_pass(marks_[index_of({cell.row, next.col})],
                                             marks_[index_of({next.row, cell.col})])))
        return heading;
    }
  }

  void lay_out() {
    std::fill_n(marks_.data(), stride_ + 1, 0);
    std::fill_n(&marks_[index_of({query_.grid.rows(), 0})], stride_, 0);
    for (int row = 0; row < query_.grid.rows(); ++row) {
      const std::uint8_t* __restrict const open =
          query_.planes.columns_from(query_.planes.open(), {row, 0});
      std::uint32_t* __restrict const marks = &marks_[index_of({row, 0})];
      for (std::size_t col = 0; col < stride_; ++col)
        marks[col] = (open[col] >> (row & 7) & 1U) * kUnreached;
    }
  }

  template <int kWays>
  void spread(Workspace& workspace) {
    constexpr std::size_t kBetweenCounts = 4096;
    std::uint32_t* const marks = marks_.data();
    const auto stride = static_cast<std::uint32_t>(stride_);
    const Buffer<std::uint32_t> queue(workspace.budget, query_.cells() + 1, Fill::none);
    std::size_t end = 0;
    for (const Cell start : query_.starts()) marks[queue[end++] = index_of(start)] = 1;
    for (std::size_t at = 0; at != end; ++at) {
      const std::uint32_t cell = queue[at];
      const std::uint32_t next_mark = marks[cell] + 1;
      const auto offer = [&](std::uint32_t next) {
        const std::uint32_t mark = marks[next];
        queue[end] = next;
        end += mark == kUnreached ? 1 : 0;
        marks[next] = std::min(mark, next_mark);
      };
      for (const std::uint32_t next : {cell - stride, cell + stride, cell - 1, cell + 1})
        offer(next);
      if constexpr (kWays == 8) {
        for (const std::uint32_t row : {cell - stride, cell + stride}) {
          // A step that may not be taken leads back to the cell itself.
          offer(may_pass(marks[row], marks[cell - 1]) ? row - 1 : cell);
          offer(may_pass(marks[row], marks[cell + 1]) ? row + 1 : cell);
        }
      }
      if (at % kBetweenCounts == kBetweenCounts - 1) workspace.count(kBetweenCounts);
    }
    workspace.count(end % kBetweenCounts);
  }

  const Query& query_;
  const double step_cost_ = static_cast<double>(query_.rules.step_cost);
  const Heading ways_ = query_.has(Feature::king) ? 8 : 4;
  std::size_t stride_;
  Buffer<std::uint32_t> marks_;
};

}  // namespace

std::unique_ptr<FieldValues> search_corridor_field(const Query& query, Workspace& workspace) {
  return std::make_unique<CorridorField>(query, workspace);
}

}  // namespace gridroute::detail
