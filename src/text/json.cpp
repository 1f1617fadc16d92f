#include "text/json.hpp"

#include <array>
#include <charconv>

#include "text/libraries.hpp"
#include "text/wording.hpp"

namespace gridroute::text {

std::string json_string(std::string_view text) {
  if constexpr (libraries::nlohmann.is_found) return escaped_for_json(text);
  libraries::nlohmann.refuse("writing a page");
}

JsonObject& JsonObject::raw(std::string_view key, std::string_view json) {
  pending_.append(separator_).append("\"").append(key).append("\": ").append(json);
  separator_ = ", ";
  return *this;
}

JsonObject& JsonObject::text(std::string_view key, std::string_view value) {
  return raw(key, json_string(value));
}

JsonObject& JsonObject::boolean(std::string_view key, bool value) {
  return raw(key, value ? "true" : "false");
}

JsonObject& JsonObject::integer(std::string_view key, std::int64_t value) {
  return raw(key, std::to_string(value));
}

JsonObject& JsonObject::number(std::string_view key, std::optional<double> value) {
  return raw(key, value ? decimal(*value) : "null");
}

JsonObject& JsonObject::cell(std::string_view key, Cell value) {
  raw(key, "").append_cell(value);
  return *this;
}

JsonObject& JsonObject::cells(std::string_view key, std::span<const Cell> values) {
  raw(key, "[");
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (i > 0) pending_ += ',';
    append_cell(values[i]);
    spill_if_long();
  }
  pending_ += ']';
  return *this;
}

JsonObject& JsonObject::rows(std::string_view key, std::span<const double> values,
                             std::size_t cols) {
  raw(key, "[");
  for (std::size_t first = 0; first < values.size(); first += cols) {
    pending_ += first == 0 ? "[" : ",[";
    for (const double value : values.subspan(first, cols)) {
      spill_if_long();
      if (value == kInfinity) {
        pending_ += "null";
      } else {
        append_decimal(pending_, value);
      }
      pending_ += ',';
    }
    pending_.back() = ']';
  }
  pending_ += ']';
  return *this;
}

JsonObject& JsonObject::route(const Route& value, const RouteEvents& events) {
  const std::vector<Cell>& path = value.path;
  number("cost", value.cost).integer("steps", std::ssize(path) - 1).cells("path", path);
  if (!events.times.empty())
    raw("times", json_array(events.times, [](double time) { return decimal(time); }));
  cells("breaks", value.breaks).cells("visits", value.visits);

  const auto list = [&](std::string_view key, const auto& items, const auto& write) {
    if (!items.empty()) raw(key, json_array(items, write, ", "));
  };
  const auto at = [](std::size_t step) {
    return JsonObject().integer("step", static_cast<std::int64_t>(step));
  };
  list("waypoints", events.waypoints,
       [&](std::size_t step) { return at(step).cell("cell", path[step]).close(); });
  list("portal_jumps", events.portal_jumps, [&](std::size_t step) {
    return at(step).cell("from", path[step - 1]).cell("to", path[step]).close();
  });
  list("waits", events.waits, [&](const RouteEvents::Wait& wait) {
    return at(wait.step).cell("cell", path[wait.step - 1]).number("time", wait.time).close();
  });
  return *this;
}

std::string JsonObject::close() { return std::move(pending_ += '}'); }

void JsonObject::spill_if_long() {
  constexpr std::size_t kPieceBytes = std::size_t{1} << 16;
  if (pending_.size() < kPieceBytes || !spill_) return;
  spill_(pending_);
  pending_.clear();
}

void JsonObject::append_cell(Cell value) {
  constexpr std::size_t kDigits = sizeof "-2147483648";
  std::array<char, 2 * kDigits + 3> json{'['};
  char* end = std::to_chars(&json[1], &json[kDigits], value.row).ptr;
  *end++ = ',';
  end = std::to_chars(end, end + kDigits, value.col).ptr;
  *end++ = ']';
  pending_.append(json.data(), static_cast<std::size_t>(end - json.data()));
}

}  // namespace gridroute::text
