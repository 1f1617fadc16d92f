#include "text/json.hpp"

#include <array>
#include <charconv>

#include <nlohmann/json.hpp>

#include "text/wording.hpp"

namespace gridroute::text {

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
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
  constexpr std::size_t kPieceBytes = std::size_t{1} << 16;
  raw(key, "[");
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (i > 0) pending_ += ',';
    append_cell(values[i]);
    if (pending_.size() < kPieceBytes || !spill_) continue;
    spill_(pending_);
    pending_.clear();
  }
  pending_ += ']';
  return *this;
}

JsonObject& JsonObject::route(const Route& value) {
  return number("cost", value.cost)
      .integer("steps", std::ssize(value.path) - 1)
      .cells("path", value.path)
      .cells("breaks", value.breaks)
      .cells("visits", value.visits);
}

std::string JsonObject::close() { return std::move(pending_ += '}'); }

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
