// Inputs at the edges of what the judge allows.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "hunt/generate/maker.hpp"

namespace gridroute::hunt {

/// The smallest, thinnest, emptiest and fullest maps, the most often fatal first. All are quick
/// for a right program.
[[nodiscard]] std::vector<Instance> edge_cases(Maker& maker);

/// The `number`-th of an endless series at or near the largest size: the longest routes, then
/// open, random and blocked maps.
[[nodiscard]] std::optional<Instance> large_case(Maker& maker, std::size_t number);

}  // namespace gridroute::hunt
