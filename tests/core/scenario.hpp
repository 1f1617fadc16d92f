// Seeded random queries, and the comparison of every kernel with the reference solver.
#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include <gridroute/gridroute.hpp>

#include "core/isa.hpp"
#include "core/reference.hpp"
#include "search/query.hpp"

namespace gridroute::testing {

/// The standard distributions differ between libraries; this gives the same cases everywhere.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  int between(int low, int high) { return low + static_cast<int>(engine_() % (high - low + 1)); }
  bool percent(int chance) { return between(0, 99) < chance; }
  int among(std::initializer_list<int> values) {
    return values.begin()[between(0, static_cast<int>(values.size()) - 1)];
  }
  Cell cell(const Grid& grid) { return {between(0, grid.rows() - 1), between(0, grid.cols() - 1)}; }

 private:
  std::mt19937_64 engine_;
};

struct Scenario {
  Grid grid;
  Trip trip{};
  Rules rules{};
};

/// Makes the grid a maze of corridors one cell wide.
void carve_maze(Dice& dice, Grid& grid);
/// Noise, or straight walls with gaps, or a maze; sometimes with solid cells.
Grid random_terrain(Dice& dice, int rows, int cols);
/// Opens a random cell and returns it.
Cell open_cell(Dice& dice, Grid& grid);
/// A map with any mix of cells, marks and rules, custom ones too if asked.
Scenario random_mix(Dice& dice, bool with_custom_rules, int most_rows = 7, int most_cols = 9);
/// Adds any of: real and large costs, exits, portals, times, and the rules and marks that go with
/// them.
Scenario with_extras(Dice& dice, Scenario scenario);

/// Moves a cell to where the walker fits, and if it is a start clears that place.
void make_room(Scenario& scenario, Cell& cell, bool is_start);

/// For a route's cost: 0 if that is exact.
double tolerance_for(const Scenario& scenario, double cost);

std::string describe(const Scenario& scenario);
std::string describe_extras(const Scenario& scenario);
std::vector<core::Isa> supported_isas();

/// Runs every kernel that accepts the scenario, on every instruction set, with and without the
/// route, against `best` and the checker.
void expect_every_kernel(const Scenario& scenario, const std::optional<Optimum>& best,
                         const detail::Learned* learned = nullptr);

/// The same against the reference solver. Returns whether there is a route.
bool expect_kernels_agree(const Scenario& scenario);

/// The same for maps too large for the reference solver, against the scalar general kernel.
bool expect_kernels_agree_with_general(const Scenario& scenario);

/// The cases to run: `usual`, times the environment variable GRIDROUTE_TEST_SCALE if it is set.
int scaled(int usual);

}  // namespace gridroute::testing
