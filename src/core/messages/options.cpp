#include "core/options.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "core/costs.hpp"

namespace gridroute::core {

namespace {

/// The columns of an oblong are the fraction, in units of this.
constexpr double kPerColumn = 0x1p-26;

}  // namespace

double size_number(WalkerSize size) {
  const auto cols = static_cast<double>(std::clamp<std::int64_t>(size.cols, 0, kMaxSide + 1) + 1);
  return static_cast<double>(size.rows) + (size.cols == size.rows ? 0 : cols * kPerColumn);
}

WalkerSize size_of(double number) {
  const double rows = std::floor(std::clamp(number, -0x1p62, 0x1p62));
  const auto cols = static_cast<std::int64_t>((number - std::floor(number)) / kPerColumn) - 1;
  return {static_cast<std::int64_t>(rows), cols < 0 ? static_cast<std::int64_t>(rows) : cols};
}

std::optional<WalkerSize> read_size(std::string_view text) {
  const auto side = [](std::string_view digits) -> std::int64_t {
    std::int64_t number = 0;
    const char* const last = digits.data() + digits.size();
    return std::from_chars(digits.data(), last, number).ptr == last && number <= kMaxSide ? number
                                                                                          : 0;
  };
  const std::size_t cross = text.find_first_of("xX");
  const WalkerSize size{side(text.substr(0, cross)), side(text.substr(cross + 1))};
  return size.rows >= 1 && size.cols >= 1 ? std::optional(size) : std::nullopt;
}

std::string size_text(WalkerSize size) {
  return std::to_string(size.rows) +
         (size.cols == size.rows ? "" : "x" + std::to_string(size.cols));
}

std::string Option::keyword() const {
  std::string word(name);
  std::ranges::replace(word, '-', '_');
  return word;
}

std::vector<std::string_view> Option::choices() const {
  std::vector<std::string_view> words;
  for (std::size_t at = 0; at < value.size(); at += words.back().size() + 1)
    words.push_back(value.substr(at, value.find('|', at) - at));
  return words;
}

std::string Option::text_of(double number) const {
  if (type == Type::choice)
    return number < 0 ? "" : std::string(choices().at(static_cast<std::size_t>(number)));
  if (type == Type::size) return size_text(size_of(number));
  if (!is_number() || number < 0) return "";
  if (number > 0x1p63) return is_whole() ? "unlimited" : "";
  return fixed_text(number);
}

std::string Option::sentence() const {
  const std::string usual = is_rule() ? text_of(get({})) : "";
  return std::string(help) + (type == Type::budget ? ", or 'unlimited'" : "") +
         (usual.empty() ? "" : " (default " + usual + ")");
}

RuleChanges::RuleChanges(const Rules& rules) {
  for (const Option& row : kOptions) {
    if (row.is_rule() && row.get(rules) != row.get({})) set(row, row.get(rules));
  }
}

bool RuleChanges::has(const Option& option) const {
  return std::ranges::any_of(changes_,
                             [&](const auto& change) { return change.first->name == option.name; });
}

Rules RuleChanges::over(Rules rules) const {
  for (const auto& [row, number] : changes_) row->set(rules, number);
  return rules;
}

Message mention(Named option, std::string value) {
  return Mention{(*option).name,
                 value.empty() ? std::vector<std::string>{} : std::vector{std::move(value)}};
}

Message mention(Named option, std::string one, std::string other) {
  return Mention{(*option).name, {std::move(one), std::move(other)}};
}

Message advice(std::string_view lead, Named option) { return Mention{(*option).name, {}, lead}; }

}  // namespace gridroute::core
