// The lists of an instance: making them, changing them, and keeping them to the judge's limits.
#pragma once

#include "hunt/random.hpp"
#include "hunt/test.hpp"

namespace gridroute::hunt {

/// Gives each list that does not paint about `length` items, with numbers up to about `size`.
void fill_lists(const Problem& problem, Instance& instance, std::int64_t length, std::int64_t size,
                Random& random);

/// One random change of an item, or of their order or number.
void alter_list(const Problem& problem, Instance& instance, Random& random);

/// Drops the items that are off the map or repeat a cell, and brings the lengths and the numbers
/// within their limits.
void tidy_lists(const Problem& problem, Instance& instance);

}  // namespace gridroute::hunt
