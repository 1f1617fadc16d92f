// The one place where a kernel is chosen. It looks only at the rules and at what kinds of cell
// the map has.
#include <algorithm>
#include <array>
#include <cmath>

#include "search/kernels.hpp"

namespace gridroute::detail {
namespace {

bool always(const Query&) { return true; }

bool has_targets(const Query& query) { return !query.targets.empty(); }

/// Legs take a search for each target and way of arriving there. One search for the whole trip
/// takes a copy of the map for each subset, though its aim spares it most of them.
bool legs_beat_subsets(const Query& query) {
  const Rules& rules = query.rules;
  const auto is_key = [&](Cell cell) {
    return query.planes.has_doors() && query.planes.lock(cell) != 0;
  };
  // A target that is a key is part of the mode in either case.
  const auto targets = static_cast<double>(query.targets.size());
  const auto keys = std::count_if(query.targets.begin(), query.targets.end(), is_key);
  double arrivals = 1;
  if (query.needs_heading()) {
    arrivals = (rules.diagonal == Diagonal::none ? 4.0 : 8.0) *
               static_cast<double>(rules.min_run + (rules.max_run > rules.min_run ? 1 : 0));
  }
  return std::ldexp(1.0, static_cast<int>(targets) - static_cast<int>(keys)) > 2 * targets * arrivals;
}

constexpr std::array kKernels = {
    Kernel{"general legs", has_targets, legs_beat_subsets, solve_by_general_legs},
    Kernel{"general", always, always, solve_by_general_search},
};

}  // namespace

std::span<const Kernel> all_kernels() { return kKernels; }

}  // namespace gridroute::detail
