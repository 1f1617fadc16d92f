// A number for each cell. They are floats for as long as those are exact, which halves a raster.
#pragma once

#include <cstddef>
#include <span>
#include <type_traits>
#include <vector>

#include "cpu/huge_pages.hpp"

namespace gridroute::detail {

/// At most one of the two is not null.
struct RealsView {
  const float* floats = nullptr;
  const double* doubles = nullptr;

  explicit operator bool() const { return floats != nullptr || doubles != nullptr; }
  double operator[](std::size_t at) const { return floats != nullptr ? floats[at] : doubles[at]; }
  /// Calls `use(numbers)` in their own type, if there are any.
  template <class Use>
  [[gnu::always_inline]] void with_numbers(Use use) const {
    if (floats != nullptr) use(floats);
    if (doubles != nullptr) use(doubles);
  }
};

class Reals {
 public:
  [[nodiscard]] RealsView view() const {
    return {floats_.empty() ? nullptr : floats_.data(),
            doubles_.empty() ? nullptr : doubles_.data()};
  }
  [[nodiscard]] bool is_in_use() const { return floats_.capacity() + doubles_.capacity() != 0; }

  /// Makes room for so many, which are then appended.
  template <class Number>
  void begin(std::size_t size) {
    *this = {};
    std::is_same_v<Number, float> ? reserve_in_huge_pages(floats_, size)
                                  : reserve_in_huge_pages(doubles_, size);
  }
  template <class Iterator>
  void append(Iterator first, Iterator last) {
    floats_.capacity() != 0 ? void(floats_.insert(floats_.end(), first, last))
                            : void(doubles_.insert(doubles_.end(), first, last));
  }
  template <class Number>
  void assign(std::span<const Number> numbers) {
    begin<Number>(numbers.size());
    append(numbers.begin(), numbers.end());
  }

  void set(std::size_t at, double number) {
    if (!floats_.empty() && static_cast<float>(number) != number) {
      doubles_.assign(floats_.begin(), floats_.end());
      floats_ = std::vector<float>();
    }
    floats_.empty() ? void(doubles_[at] = number) : void(floats_[at] = static_cast<float>(number));
  }

 private:
  std::vector<float> floats_;
  std::vector<double> doubles_;
};

}  // namespace gridroute::detail
