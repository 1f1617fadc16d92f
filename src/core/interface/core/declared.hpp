// What the rule of a problem file can do besides being a CustomRule.
#pragma once

#include <cstdint>
#include <functional>
#include <gridroute/solve.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace gridroute::core {

/// A query with no rule but the file's, on cells that are only open or not.
struct PlainQuery {
  static constexpr std::uint8_t kOpen = 1;
  static constexpr std::uint8_t kGoal = 2;

  /// Those bits, row by row.
  std::span<const std::uint8_t> cells;
  /// Whole numbers; empty if every cell costs 1.
  std::span<const double> costs;
  std::span<const Cell> starts;
  std::int64_t step_cost;
  bool wants_path;
  /// Takes the states explored since the last call, and the bytes that the search is about to hold.
  /// It throws as the limits say.
  std::function<void(std::uint64_t states, std::uint64_t bytes)> report;
};

class Declared {
 public:
  struct Piece {
    std::string name;
    Cell cell;
  };

  /// One thing that it remembers, in the words of the file.
  struct Reading {
    std::string name;
    std::string about;
    std::string value;
  };

  /// The names do not depend on the mode.
  [[nodiscard]] virtual std::vector<Reading> readings(int mode) const = 0;
  /// Whether its modes say where a route ends, so that a trip needs no goal.
  [[nodiscard]] virtual bool ends_routes() const = 0;
  /// Whether it adds up the cost so far, and so must see every wait.
  [[nodiscard]] virtual bool counts_time() const = 0;
  /// Where the things that move with the walker are.
  [[nodiscard]] virtual std::vector<Piece> pieces(int mode) const = 0;
  /// Whether `search` may be called.
  [[nodiscard]] virtual bool can_search() const = 0;
  /// The best route, found without a table.
  [[nodiscard]] virtual std::optional<Route> search(const PlainQuery& query) const = 0;

 protected:
  ~Declared() = default;
};

}  // namespace gridroute::core
