// A map and the notes on it, as one short string.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/maps/read_map.hpp"
#include "formats/values.hpp"
#include "support/expectations.hpp"

namespace gridroute::testing {

/// As sketch, but with other costs than digits in brackets, and each note after a bar. `values` are
/// written as on the command line.
inline auto read_as(formats::MapOptions options = {}, const std::vector<std::string>& values = {}) {
  options.marks = formats::any_ends();
  for (const std::string& list : values) {
    for (const auto& entry : formats::parse_values(list)) options.values.push_back(entry);
  }
  return [options](std::string_view bytes) {
    formats::Notes notes;
    const Grid grid = formats::read_map(bytes, options, notes).map.grid;
    const std::string plain = sketch(grid);
    std::string text;
    for (int at = 0; at < std::ssize(plain); ++at) {
      const Cell cell{at / (grid.cols() + 1), at % (grid.cols() + 1)};
      const double cost = grid.contains(cell) ? grid.cost(cell) : 1;
      const bool is_digit = cost <= 9 && cost == static_cast<int>(cost);
      text += is_digit ? plain.substr(at, 1) : "(" + text::decimal(cost) + ")";
    }
    for (const std::string& note : notes) text += " | " + note;
    return text;
  };
}

}  // namespace gridroute::testing
