#include "hunt/generate/tiny_maps.hpp"

#include <algorithm>
#include <cmath>

#include "hunt/generate/edit.hpp"

namespace gridroute::hunt {
namespace {

/// Shapes with more ways to fill them are left out.
constexpr double kMostFillings = 300'000;
constexpr int kLongestTinySide = 12;
constexpr std::size_t kMostTinyGround = 5;

}  // namespace

TinyMaps::TinyMaps(const Problem& problem, int most_cells)
    : problem_(problem), alphabet_(problem.cells.ground), complete_below_(kLongestTinySide + 1) {
  if (alphabet_.size() > kMostTinyGround) {
    alphabet_ = {floor_of(problem), obstacle_of(problem)};
    complete_below_ = 0;
  }
  for (const problems::Mark& mark : problem.cells.marks) {
    alphabet_ += mark.characters.substr(0, mark.in_order && mark.doors.empty() ? 2 : 1);
    alphabet_ += mark.doors.substr(0, 1);
  }
  const bool has_items =
      std::ranges::count(problem.layout.lists, '\0', &language::List::paints) != 0;
  if (has_items) complete_below_ = 0;
  const int border = 2 * margin_of(problem);
  for (int rows = std::max(problem.rows.min, border + 1); rows <= kLongestTinySide; ++rows) {
    for (int cols = std::max(problem.cols.min, border + 1); cols <= kLongestTinySide; ++cols) {
      const int inside = (rows - border) * (cols - border);
      if (rows * cols > most_cells || has_items || !problems::allows_size(problem, rows, cols, 1))
        continue;
      if (std::pow(alphabet_.size(), inside) <= kMostFillings) {
        shapes_.push_back({rows, cols});
      } else {
        complete_below_ = std::min(complete_below_, rows * cols);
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
  const auto places = [&](const language::End& end) {
    return end.is(problems::EndPlace::given) ? inside : 1;
  };
  bases_ = {problem_.parameters.empty() ? 1 : 2, places(problem_.from), places(problem_.to)};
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
  Instance instance{std::vector(rows, std::string(cols, obstacle_of(problem_))),
                    {},
                    {digits_[1] / cols, digits_[1] % cols},
                    {digits_[2] / cols, digits_[2] % cols}};
  for (const language::Parameter& parameter : problem_.parameters) {
    const std::int64_t least = parameter.least(problems::values_of(problem_, instance));
    // A cap is tried at the straight distance, and well above it.
    instance.numbers.push_back(caps_cost(problem_, instance.numbers.size())
                                   ? std::int64_t{rows + cols - 2} * (1 + 3 * digits_[0])
                                   : least + digits_[0]);
  }
  instance.lists.resize(problem_.layout.lists.size());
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
