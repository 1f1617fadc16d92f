// Writing JSON, on one line.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include <gridroute/solve.hpp>

#include "text/route_events.hpp"

namespace gridroute::text {

/// With its quotes. Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string json_string(std::string_view text);
/// The same, in a build that has nlohmann/json.
[[nodiscard]] std::string escaped_for_json(std::string_view text);

/// `write` gives the JSON of one item.
template <typename Items, typename Write>
[[nodiscard]] std::string json_array(const Items& items, Write write,
                                     std::string_view separator = ",") {
  std::string json = "[";
  for (const auto& item : items) json.append(json.size() > 1 ? separator : "").append(write(item));
  return json + ']';
}

class JsonObject {
 public:
  using Spill = std::function<void(std::string_view)>;

  /// A path may have millions of cells. With `spill`, the text goes there in pieces as it grows.
  explicit JsonObject(Spill spill = {}) : spill_(std::move(spill)) {}

  /// `key` needs no escaping. `json` is written as it is.
  JsonObject& raw(std::string_view key, std::string_view json);
  JsonObject& text(std::string_view key, std::string_view value);
  JsonObject& boolean(std::string_view key, bool value);
  JsonObject& integer(std::string_view key, std::int64_t value);
  /// No value is null.
  JsonObject& number(std::string_view key, std::optional<double> value);
  JsonObject& cell(std::string_view key, Cell value);
  JsonObject& cells(std::string_view key, std::span<const Cell> values);
  /// A list of lists of `cols` numbers each, with null for kInfinity.
  JsonObject& rows(std::string_view key, std::span<const double> values, std::size_t cols);
  /// Adds "cost", "steps", "path", "breaks" and "visits", and those of "times", "waypoints",
  /// "portal_jumps" and "waits" that are not empty.
  JsonObject& route(const Route& value, const RouteEvents& events = {});
  /// Ends the object, and returns all of it that was not spilt.
  [[nodiscard]] std::string close();

 private:
  void append_cell(Cell value);
  void spill_if_long();

  Spill spill_;
  std::string pending_ = "{";
  std::string_view separator_;
};

}  // namespace gridroute::text
