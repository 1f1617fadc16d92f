#include "hunt/generate/tiny_maps.hpp"

#include <algorithm>
#include <cmath>

#include "hunt/generate/edit.hpp"

namespace gridroute::hunt {
namespace {

/// Shapes with more ways to fill them are left out.
constexpr double kMostFillings = 300'000;
constexpr int kLongestTinySide = 12;

}  // namespace

TinyMaps::TinyMaps(const Problem& problem, int most_cells)
    : problem_(problem), alphabet_{floor_of(problem), obstacle_of(problem)} {
  for (const problems::Mark& mark : problem.marks) {
    alphabet_ += mark.characters.substr(0, mark.in_order && mark.doors.empty() ? 2 : 1);
    alphabet_ += mark.doors.substr(0, 1);
  }
  const int border = 2 * margin_of(problem);
  for (int rows = std::max(problem.rows.min, border + 1); rows <= kLongestTinySide; ++rows) {
    for (int cols = std::max(problem.cols.min, border + 1); cols <= kLongestTinySide; ++cols) {
      const int inside = (rows - border) * (cols - border);
      if (rows * cols <= most_cells && std::pow(alphabet_.size(), inside) <= kMostFillings) {
        shapes_.push_back({rows, cols});
      }
    }
  }
  std::stable_sort(shapes_.begin(), shapes_.end(),
                   [](Cell a, Cell b) { return a.row * a.col < b.row * b.col; });
  begin_shape();
}

void TinyMaps::begin_shape() {
  if (shape_ == shapes_.size()) return;
  const int border = 2 * margin_of(problem_);
  const int inside = (shapes_[shape_].row - border) * (shapes_[shape_].col - border);
  const int ends = problem_.ends == problems::Ends::given ? inside : 1;
  bases_ = {problem_.has_parameter() ? 2 : 1, ends, ends};
  bases_.resize(bases_.size() + inside, static_cast<int>(alphabet_.size()));
  digits_.assign(bases_.size(), 0);
}

void TinyMaps::advance() {
  for (std::size_t place = 0; place < digits_.size(); ++place) {
    if (++digits_[place] < bases_[place]) return;
    digits_[place] = 0;
  }
  ++shape_;
  begin_shape();
}

Instance TinyMaps::current() const {
  const auto [rows, cols] = shapes_[shape_];
  const problems::Parameter& parameter = problem_.parameter;
  // A cap is tried at the straight distance, and well above it.
  Instance instance{std::vector(rows, std::string(cols, obstacle_of(problem_))),
                    parameter.caps_cost ? (rows + cols - 2) * (1 + 3 * digits_[0])
                                        : parameter.range.min + digits_[0],
                    {digits_[1] / cols, digits_[1] % cols},
                    {digits_[2] / cols, digits_[2] % cols}};
  const int margin = margin_of(problem_);
  auto digit = digits_.begin() + 3;
  for (int row = margin; row < rows - margin; ++row) {
    for (int col = margin; col < cols - margin; ++col)
      at(instance, {row, col}) = alphabet_[*digit++];
  }
  return instance;
}

std::optional<Instance> TinyMaps::next() {
  while (shape_ < shapes_.size()) {
    Instance instance = current();
    advance();
    if (problems::is_valid(problem_, instance)) return instance;
  }
  return std::nullopt;
}

}  // namespace gridroute::hunt
