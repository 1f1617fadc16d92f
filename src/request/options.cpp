#include "request/options.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include "formats/lines.hpp"
#include "formats/values.hpp"
#include "text/wording.hpp"

namespace gridroute::request {
namespace {

using core::Option;
using core::Type;

[[noreturn]] void reject(const Option& option, const std::string& wanted, std::string_view typed) {
  // A name in capitals is that of a command's positional, which has no dashes.
  const bool is_positional = option.name[0] <= 'Z';
  throw InputError((is_positional ? Message(option.name) : Mention{option.name}) + " takes " +
                   wanted + ", not " + text::excerpt(typed));
}

std::string range_of(const Option& option, bool names_top) {
  const bool has_top = option.most != Option{}.most;
  const std::string least = text::decimal(option.least);
  if (!has_top && !names_top) return "of " + least + " or more";
  return "from " + least + " to " +
         (has_top ? text::decimal(option.most) : std::to_string(kUnlimited));
}

bool is_in_range(const Option& option, double number) {
  return number >= option.least && (number <= option.most || option.most == Option{}.most);
}

std::int64_t whole_in(const Option& option, const std::string& typed) {
  const bool is_budget = option.type == Type::budget;
  if (is_budget && typed == "unlimited") return kUnlimited;
  std::int64_t number = 0;
  const char* const last = typed.data() + typed.size();
  const auto [end, error] = std::from_chars(typed.data(), last, number);
  if (error == std::errc{} && end == last && is_in_range(option, static_cast<double>(number)))
    return number;
  reject(option,
         "a whole number " + range_of(option, error == std::errc::result_out_of_range) +
             (is_budget ? ", or 'unlimited'" : ""),
         typed);
}

/// NaN unless it is a finite number.
double number_in(const std::string& typed) {
  char* end = nullptr;
  const double number = std::strtod(typed.c_str(), &end);
  return typed.empty() || *end != '\0' || std::isinf(number) ? std::nan("") : number;
}

/// Such as 256M or 1.5GiB. Every unit is a power of 1024.
double bytes_in(const Option& option, const std::string& typed) {
  const std::size_t digits = std::min(typed.find_first_not_of("0123456789."), typed.size());
  const std::string unit = formats::in_lower_case(typed.substr(digits));
  double size = number_in(typed.substr(0, digits));
  for (const std::string prefix : {"", "k", "m", "g", "t"}) {
    if (size >= 1 && (unit == prefix || unit == prefix + "b" || unit == prefix + "ib")) return size;
    size *= 1024;
  }
  reject(option, "a size such as 256M or 1GiB", typed);
}

std::int64_t choice_in(const Option& option, const std::string& typed) {
  const std::vector<std::string_view> words = option.choices();
  const auto found = std::ranges::find(words, formats::in_lower_case(typed));
  if (found != words.end()) return found - words.begin();
  std::string wanted;
  for (const std::string_view word : words)
    wanted.append(wanted.empty() ? "one of " : ", ") += word;
  reject(option, wanted, typed);
}

}  // namespace

void Options::add(const Option& option, Value value) {
  constexpr double kMoreThanAnyMachine = 0x1p62;
  if (option.type == Type::bytes) value = std::min(std::get<double>(value), kMoreThanAnyMachine);
  values_.emplace_back(&option, std::move(value));
}

void Options::read(const Option& option, const std::string& text) {
  if (option.is_whole()) return add(option, whole_in(option, text));
  if (option.type == Type::flag) return add(option, std::int64_t{1});
  if (option.type == Type::choice) return add(option, choice_in(option, text));
  if (option.type == Type::bytes) return add(option, bytes_in(option, text));
  if (option.type == Type::size) {
    const std::optional<WalkerSize> size = core::read_size(text);
    if (!size)
      reject(option, "a whole number from 1 to " + std::to_string(kMaxSide) + ", or two as in 2x3",
             text);
    return add(option, core::size_number(*size));
  }
  if (option.type != Type::amount) return add(option, text);
  if (!is_in_range(option, number_in(text)))
    reject(option, "a number " + range_of(option, false), text);
  add(option, number_in(text));
}

void Options::read_flags(std::string_view line) {
  const auto next_word = [&] {
    std::string word;
    line = formats::trim(line);
    for (bool is_quoted = false; !line.empty() && (is_quoted || line[0] != ' ');
         line.remove_prefix(1)) {
      is_quoted ^= line[0] == '\'';
      if (line[0] != '\'') word += line[0];
    }
    return word;
  };
  const Options given = *this;
  for (std::string word; !(word = next_word()).empty();) {
    const Option* option = word.starts_with("--") ? core::find_option(word.substr(2)) : nullptr;
    if (option == nullptr ||
        ((option->fronts & core::kPlayground) == 0 && option->type != Type::cell) ||
        (option->fronts & core::kProgram) == 0 || option->group == core::Group::question)
      throw InputError(text::excerpt(word) + " is no flag that a map may have", {1});
    const std::string value = option->type == Type::flag ? "" : next_word();
    if (given.has(option->name)) continue;
    if (option->type != Type::cell) {
      read(*option, value);
      continue;
    }
    // They are rows and columns, whatever the user's coordinates.
    if (!has(option->name)) add(*option, std::vector<Cell>());
    const auto known = std::ranges::find(values_, option, &decltype(values_)::value_type::first);
    std::get<std::vector<Cell>>(known->second).push_back(formats::parse_cell(value, {}));
  }
}

template <typename Wanted>
std::optional<Wanted> Options::first(std::string_view name) const {
  for (const auto& [option, value] : values_) {
    if (option->name == name) return std::get<Wanted>(value);
  }
  return std::nullopt;
}

bool Options::has(std::string_view name) const {
  return std::ranges::any_of(values_, [&](const auto& given) { return given.first->name == name; });
}

std::optional<std::int64_t> Options::whole(std::string_view name) const {
  return first<std::int64_t>(name);
}
std::optional<double> Options::amount(std::string_view name) const { return first<double>(name); }
std::optional<std::string> Options::text(std::string_view name) const {
  return first<std::string>(name);
}

std::vector<std::string> Options::texts(std::string_view name) const {
  std::vector<std::string> found;
  for (const auto& [option, value] : values_) {
    if (option->name == name) found.push_back(std::get<std::string>(value));
  }
  return found;
}

std::vector<Cell> Options::cells(std::string_view name, const formats::Frame& frame) const {
  std::vector<Cell> found;
  for (const auto& [option, value] : values_) {
    if (option->name != name) continue;
    const auto* typed = std::get_if<std::string>(&value);
    if (typed == nullptr) return std::get<std::vector<Cell>>(value);
    found.push_back(core::from_source(Mention{option->name},
                                      [&] { return formats::parse_cell(*typed, frame); }));
  }
  return found;
}

core::RuleChanges Options::rules() const {
  core::RuleChanges changes;
  for (const auto& [option, value] : values_) {
    if (!option->is_rule()) continue;
    if (const auto* whole = std::get_if<std::int64_t>(&value))
      changes.set(*option, static_cast<double>(*whole));
    if (const auto* amount = std::get_if<double>(&value)) changes.set(*option, *amount);
  }
  return changes;
}

Limits Options::limits() const {
  Limits limits{.timeout = amount("timeout").value_or(kInfinity),
                .threads = static_cast<unsigned>(whole("threads").value_or(0))};
  if (const auto bytes = amount("max-memory"))
    limits.max_memory = static_cast<std::uint64_t>(*bytes);
  if (const auto states = amount("max-explored"))
    limits.max_explored = static_cast<std::uint64_t>(std::min(*states, 0x1p62));
  return limits;
}

formats::Coordinates Options::coordinates() const {
  return formats::coordinates_named(whole("coordinates").value_or(0));
}

std::string as_flags(const Mention& mention) {
  const std::string flag = "--" + std::string(mention.option);
  std::string flags;
  for (const std::string& value : mention.values) {
    const bool needs_quotes = value.find('|') != std::string::npos;
    flags += (flags.empty() ? "" : " ") + flag + " " + (needs_quotes ? "'" + value + "'" : value);
  }
  return flags.empty() ? flag : flags;
}

Spelling spelling_in(const formats::Frame& frame, std::string (*option)(const Mention&)) {
  if (frame.coordinates == formats::Coordinates::rows) return {option};
  return {option, [frame](Cell cell) { return frame.text_of(cell); }, "x"};
}

}  // namespace gridroute::request
