#include "hunt/generate/extremes.hpp"

#include <algorithm>
#include <utility>

#include <gridroute/error.hpp>

#include "hunt/generate/edit.hpp"

namespace gridroute::hunt {
namespace {

constexpr Pattern kOpen{Texture::noise, 0};
constexpr Pattern kFull{Texture::noise, 100};
/// A winding route on a map of this side passes 100,000 steps, and slow languages still finish.
constexpr int kMiddleSide = 420;
constexpr int kLongestEdgeSide = 2000;
constexpr int kLongestEdgeSquare = 30;

class EdgeList {
 public:
  explicit EdgeList(Maker& maker) : maker_(maker), border_(2 * margin_of(maker.problem())) {}

  /// Sizes leave out the border.
  void add(int rows, int cols, Pattern pattern, Plenty marks = Plenty::least,
           Plenty numbers = Plenty::least) {
    keep(maker_.make({rows + border_, cols + border_, pattern, marks, numbers, false, true}));
  }

  /// Exactly as many walls across the map as the budget allows, or `excess` more.
  void add_barriers(int budget, int excess, bool tall) {
    const Problem& problem = maker_.problem();
    const int length = 2 * budget + 4 + border_;
    const int width = (budget == 1 ? 1 : 2) + border_;
    std::optional<Instance> instance = maker_.make({tall ? length : width,
                                                    tall ? width : length,
                                                    {Texture::barriers, budget + excess},
                                                    Plenty::few,
                                                    Plenty::most,
                                                    false,
                                                    true});
    for (std::size_t index = 0; instance && index < instance->numbers.size(); ++index) {
      if (!caps_cost(problem, index)) instance->numbers[index] = budget;
      tidy(problem, *instance);
    }
    keep(std::move(instance));
  }

  void keep(std::optional<Instance> instance) {
    if (instance && std::find(found_.begin(), found_.end(), *instance) == found_.end()) {
      found_.push_back(std::move(*instance));
    }
  }

  std::vector<Instance> take() { return std::move(found_); }

 private:
  Maker& maker_;
  int border_;
  std::vector<Instance> found_;
};

void add_edge_cases(Maker& maker, EdgeList& list) {
  // A square of the longest side is no quick case.
  const int longest = maker.problem().is_square() ? kLongestEdgeSquare : kLongestEdgeSide;
  const int tallest = std::min(maker.most_rows(), longest);
  const int widest = std::min(maker.most_cols(), longest);
  list.add(2, 3, kOpen, Plenty::few);
  list.add(1, 1, kOpen);
  list.add(10, 13, {Texture::noise, 10}, Plenty::few, Plenty::most);
  list.add(1, widest, kOpen, Plenty::few);
  list.add(tallest, 1, kOpen, Plenty::few);
  list.add(24, 24, kOpen, Plenty::few, Plenty::few);
  list.add_barriers(10, 0, false);
  list.add(1, 2, kOpen);
  list.add(2, 1, kOpen);
  list.add(3, 3, kFull);
  list.add(tallest, 2, kOpen, Plenty::few, Plenty::most);
  list.add(2, widest, kOpen, Plenty::few, Plenty::most);
  list.keep(maker.longest(21, 24, Plenty::least));
  list.add(7, 8, {Texture::noise, 10}, Plenty::most, Plenty::most);
  list.add_barriers(10, 1, true);
  list.add(2, 2, kOpen, Plenty::least, Plenty::most);
  list.add(1, 1, kOpen, Plenty::least, Plenty::most);
  for (const bool tall : {false, true}) {
    list.add_barriers(1, 0, tall);
    list.add_barriers(1, 1, tall);
    list.add(tall ? 5 : 1, tall ? 1 : 5, kOpen, Plenty::few);
  }
  list.add(2, 2, kFull);
  list.add(12, 11, kFull, Plenty::few, Plenty::most);
  list.add_barriers(10, 0, true);
  list.add_barriers(10, 1, false);
  list.add(tallest, 5, {Texture::noise, 15}, Plenty::any, Plenty::any);
  list.add(5, widest, {Texture::noise, 15}, Plenty::any, Plenty::any);
  list.keep(maker.longest(tallest, 6, Plenty::least));
  list.keep(maker.longest(6, widest, Plenty::least));
  list.add(9, 9, kOpen, Plenty::least, Plenty::most);
  list.add(15, 17, {Texture::maze, 5}, Plenty::most, Plenty::most);
}

}  // namespace

std::vector<Instance> edge_cases(Maker& maker) {
  EdgeList list(maker);
  try {
    add_edge_cases(maker, list);
  } catch (const Stopped&) {
    // The first are the most telling.
  }
  return list.take();
}

std::optional<Instance> large_case(Maker& maker, std::size_t number) {
  const int rows = maker.most_rows();
  const int cols = maker.most_cols();
  const auto full_size = [&](Pattern pattern, Plenty plenty, bool wants_route) {
    return maker.make({rows, cols, pattern, plenty, plenty, wants_route, true});
  };
  switch (number) {
    case 0:
      return maker.longest(std::min(rows, kMiddleSide), std::min(cols, kMiddleSide), Plenty::least);
    case 1:
      return maker.longest(rows, cols, Plenty::least);
    case 2:
      return full_size(kOpen, Plenty::most, true);
    case 3:
      return full_size({Texture::noise, 22}, Plenty::most, true);
    case 4:
      return full_size({Texture::barriers, 11}, Plenty::most, false);
    case 5:
      return full_size({Texture::maze, 2}, Plenty::few, true);
    case 6:
      return full_size(kFull, Plenty::most, false);
    case 7:
      return maker.longest(rows - 1, cols, Plenty::most);
    default:
      break;
  }
  Random& random = maker.random();
  // Where the cells are limited, a map is longest when it is thinnest.
  if (std::int64_t{rows} * cols > maker.problem().area.max && number < 12) {
    const int width = number < 10 ? 1 : 3;
    return maker.make({number % 2 == 0 ? width : rows,
                       number % 2 == 0 ? cols : width,
                       {Texture::noise, width - 1},
                       Plenty::any,
                       Plenty::any,
                       false,
                       true});
  }
  const int some_rows = random.between(std::max(rows / 8, 1), rows);
  const int some_cols = random.between(std::max(cols / 8, 1), cols);
  return maker.make(number % 2 == 0 ? maker.random_recipe(rows, some_cols)
                                    : maker.random_recipe(some_rows, cols));
}

}  // namespace gridroute::hunt
