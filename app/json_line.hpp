// One JSON object on one line, written as it is built: a path may have millions of cells.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <gridroute/solve.hpp>

namespace gridroute::app {

/// Goes to standard output in pieces; the last comes at end().
class JsonLine {
 public:
  /// `key` needs no escaping. `json` is written as it is.
  JsonLine& raw(std::string_view key, std::string_view json);
  JsonLine& text(std::string_view key, std::string_view value);
  JsonLine& integer(std::string_view key, std::int64_t value);
  JsonLine& number(std::string_view key, std::optional<double> value);
  JsonLine& cell(std::string_view key, Cell value);
  JsonLine& cells(std::string_view key, std::span<const Cell> values);
  /// Adds "cost", "steps", "path", "breaks" and "visits".
  JsonLine& route(const Route& value);
  void end();

 private:
  void append_cell(Cell value);

  std::string pending_ = "{";
  std::string_view separator_;
};

/// The shortest digits that read back as the same number, or null.
[[nodiscard]] std::string json_number(std::optional<double> value);

}  // namespace gridroute::app
