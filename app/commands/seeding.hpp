// The options that hunt and gen share.
#pragma once

#include <cstdint>
#include <optional>
#include <random>

#include "command_line/command.hpp"

namespace gridroute::app {

inline constexpr Option kSeedOption =
    option("seed", Type::whole, "N", "Repeat an earlier run's inputs (default: a new seed)");

inline constexpr Option kBeyondOption = flag(
    "beyond-habits", "Also use inputs that the statement allows, but the judge may never give");

/// A new seed is short enough to type.
[[nodiscard]] inline std::uint64_t seed_from(const Arguments& arguments) {
  if (const auto seed = arguments.whole("seed")) return static_cast<std::uint64_t>(*seed);
  return std::random_device{}() % 1'000'000;
}

[[nodiscard]] inline std::optional<int> longest_side_from(const Arguments& arguments) {
  const auto size = arguments.whole("size");
  return size ? std::optional(static_cast<int>(*size)) : std::nullopt;
}

}  // namespace gridroute::app
