#include "json_line.hpp"

#include <array>

#include <fmt/compile.h>
#include <fmt/format.h>

#include "output.hpp"

namespace gridroute::app {

JsonLine& JsonLine::raw(std::string_view key, std::string_view json) {
  pending_.append(separator_).append("\"").append(key).append("\": ").append(json);
  separator_ = ", ";
  return *this;
}

JsonLine& JsonLine::text(std::string_view key, std::string_view value) {
  return raw(key, json_string(value));
}

JsonLine& JsonLine::integer(std::string_view key, std::int64_t value) {
  return raw(key, std::to_string(value));
}

JsonLine& JsonLine::number(std::string_view key, std::optional<double> value) {
  return raw(key, json_number(value));
}

JsonLine& JsonLine::cell(std::string_view key, Cell value) {
  raw(key, "").append_cell(value);
  return *this;
}

JsonLine& JsonLine::cells(std::string_view key, std::span<const Cell> values) {
  constexpr std::size_t kPieceBytes = std::size_t{1} << 16;
  raw(key, "[");
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (i > 0) pending_ += ',';
    append_cell(values[i]);
    if (pending_.size() < kPieceBytes) continue;
    print(pending_);
    pending_.clear();
  }
  pending_ += ']';
  return *this;
}

JsonLine& JsonLine::route(const Route& value) {
  return number("cost", value.cost)
      .integer("steps", std::ssize(value.path) - 1)
      .cells("path", value.path)
      .cells("breaks", value.breaks)
      .cells("visits", value.visits);
}

void JsonLine::end() { print(pending_.append("}\n")); }

void JsonLine::append_cell(Cell value) {
  std::array<char, sizeof "[-2147483648,-2147483648]"> digits{};
  const char* last = fmt::format_to(digits.data(), FMT_COMPILE("[{},{}]"), value.row, value.col);
  pending_.append(digits.data(), static_cast<std::size_t>(last - digits.data()));
}

std::string json_number(std::optional<double> value) {
  return value ? fmt::format("{}", *value) : "null";
}

}  // namespace gridroute::app
