// Python's values as the library's, and back. Each reader throws an InputError that names `what`.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <gridroute/grid.hpp>

#include "formats/frame.hpp"

namespace gridroute::python {

namespace nb = nanobind;

[[noreturn]] void reject(std::string_view what, std::string_view wanted, nb::handle value);

[[nodiscard]] std::int64_t whole_of(std::string_view what, nb::handle value, std::int64_t least = 0,
                                    std::int64_t most = kUnlimited);
/// Also "unlimited", or infinity.
[[nodiscard]] std::int64_t budget_of(std::string_view what, nb::handle value,
                                     std::int64_t least = 0);
/// From 0 up, with infinity.
[[nodiscard]] double amount_of(std::string_view what, nb::handle value);
[[nodiscard]] bool flag_of(std::string_view what, nb::handle value);
/// The place of the value among `words`.
[[nodiscard]] std::size_t choice_of(std::string_view what, nb::handle value,
                                    const std::vector<std::string_view>& words);
[[nodiscard]] WalkerSize size_of(std::string_view what, nb::handle value);
[[nodiscard]] Direction direction_of(std::string_view what, nb::handle value);
/// None, one pair of numbers, or any number of pairs.
[[nodiscard]] std::vector<Cell> cells_of(std::string_view what, nb::handle value,
                                         const formats::Frame& frame = {});
[[nodiscard]] Cell cell_of(std::string_view what, nb::handle value,
                           const formats::Frame& frame = {});

inline std::string_view view_of(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

using Array = nb::ndarray<nb::numpy>;

/// The array takes the numbers over, with no copy.
template <typename Number>
Array array_of(std::vector<Number> numbers, std::initializer_list<std::size_t> shape) {
  auto* const held = new std::vector<Number>(std::move(numbers));
  const nb::capsule owner(
      held, [](void* from) noexcept { delete static_cast<std::vector<Number>*>(from); });
  return Array(held->data(), shape, owner, {}, nb::dtype<Number>());
}

/// Where a ROS map lies, as a tuple, and back.
[[nodiscard]] nb::tuple tuple_of(const formats::Pose& pose);
[[nodiscard]] formats::Pose pose_of(nb::handle tuple);

/// N x 2.
[[nodiscard]] Array array_of(std::span<const Cell> cells);

}  // namespace gridroute::python
