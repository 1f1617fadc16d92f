// What an option is. options.hpp has the table of them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <gridroute/rules.hpp>

namespace gridroute::core {

enum class Type : std::uint8_t {
  flag,
  whole,
  budget,  ///< A whole number, or "unlimited".
  choice,  ///< One of the words of `Option::value`. Its number is its place among them.
  amount,  ///< Any number.
  size,    ///< "N", or "HxW". See `size_number`.
  bytes,
  cell,
  text,
  // Texts that a shell can complete.
  file,
  folder,
  problem,
};

enum class Group : std::uint8_t { own, rules, ends, way, reading, limits, question };

/// The fronts that offer an option, a bit for each.
using Fronts = std::uint8_t;
inline constexpr Fronts kProgram = 1;
/// Python's and JavaScript's.
inline constexpr Fronts kPackages = 2;
inline constexpr Fronts kPlayground = 4;
inline constexpr Fronts kEveryFront = kProgram | kPackages | kPlayground;

/// A walker's size as the one number that a rule has: a square's is its side.
[[nodiscard]] double size_number(WalkerSize size);
[[nodiscard]] WalkerSize size_of(double number);
/// Nothing unless the text is "N" or "HxW", with numbers from 1 to kMaxSide.
[[nodiscard]] std::optional<WalkerSize> read_size(std::string_view text);
[[nodiscard]] std::string size_text(WalkerSize size);

struct Option {
  /// "max-run" is the flag --max-run, the key max-run of a file, and the keyword max_run.
  std::string_view name{};
  Type type = Type::flag;
  /// What stands for the value in help, such as "N"; for a choice, the words, as in "a|b|c".
  std::string_view value{};
  std::string_view help{};
  /// The range of a number.
  double least = 0;
  double most = static_cast<double>(kUnlimited);
  bool repeats = false;
  bool is_required = false;
  Group group = Group::own;
  Fronts fronts = kEveryFront;
  /// Beside its control in the playground, if it has one.
  std::string_view label{};
  /// For a rule: its field of Rules, as a number. Nothing is -1, and kUnlimited is infinity.
  double (*get)(const Rules&) = nullptr;
  void (*set)(Rules&, double) = nullptr;

  [[nodiscard]] constexpr bool is_rule() const { return get != nullptr; }
  [[nodiscard]] constexpr bool is_whole() const {
    return type == Type::whole || type == Type::budget;
  }
  [[nodiscard]] constexpr bool is_number() const { return is_whole() || type == Type::amount; }
  [[nodiscard]] std::string keyword() const;
  [[nodiscard]] std::vector<std::string_view> choices() const;
  /// The number as a user would write it; nothing for a flag.
  [[nodiscard]] std::string text_of(double number) const;
  /// `help`, with a rule's default.
  [[nodiscard]] std::string sentence() const;

  // These build a row.

  template <typename Value>
  [[nodiscard]] constexpr Option with(Value Option::*member, Value given) const {
    Option changed = *this;
    changed.*member = given;
    return changed;
  }
  [[nodiscard]] constexpr Option from(double low) const { return with(&Option::least, low); }
  [[nodiscard]] constexpr Option to(double high) const { return with(&Option::most, high); }
  [[nodiscard]] constexpr Option repeated() const { return with(&Option::repeats, true); }
  [[nodiscard]] constexpr Option required() const { return with(&Option::is_required, true); }
  [[nodiscard]] constexpr Option only_in(Fronts some) const { return with(&Option::fronts, some); }
  [[nodiscard]] constexpr Option shown_as(std::string_view words) const {
    return with(&Option::label, words);
  }
};

[[nodiscard]] constexpr Option option(std::string_view name, Type type, std::string_view value,
                                      std::string_view help, Group group = Group::own) {
  return {.name = name, .type = type, .value = value, .help = help, .group = group};
}

[[nodiscard]] constexpr Option flag(std::string_view name, std::string_view help,
                                    Group group = Group::own) {
  return option(name, Type::flag, "", help, group);
}

template <auto Field>
[[nodiscard]] constexpr Option rule(std::string_view name, Type type, std::string_view value,
                                    std::string_view label, std::string_view help) {
  using Value = std::remove_cvref_t<decltype(Rules{}.*Field)>;
  Option row = option(name, type, value, help, Group::rules).shown_as(label);
  row.get = [](const Rules& rules) -> double {
    const Value& field = rules.*Field;
    if constexpr (requires { field.has_value(); }) {
      return field ? static_cast<double>(*field) : -1;
    } else if constexpr (std::is_same_v<Value, WalkerSize>) {
      return size_number(field);
    } else if constexpr (std::is_same_v<Value, std::int64_t>) {
      return field == kUnlimited ? std::numeric_limits<double>::infinity()
                                 : static_cast<double>(field);
    } else {
      return static_cast<double>(field);
    }
  };
  row.set = [](Rules& rules, double number) {
    if constexpr (requires(Value field) { field.has_value(); }) {
      rules.*Field = static_cast<typename Value::value_type>(number);
    } else if constexpr (std::is_same_v<Value, WalkerSize>) {
      rules.*Field = size_of(number);
    } else if constexpr (std::is_same_v<Value, std::int64_t>) {
      rules.*Field = number >= 0x1p63 ? kUnlimited : static_cast<std::int64_t>(number);
    } else {
      rules.*Field = static_cast<Value>(number);
    }
  };
  return row;
}

/// The rules that a user has set, to lay over those of a file.
class RuleChanges {
 public:
  RuleChanges() = default;
  /// Those that are not at their defaults.
  explicit RuleChanges(const Rules& rules);

  void set(const Option& option, double number) { changes_.emplace_back(&option, number); }
  [[nodiscard]] bool has(const Option& option) const;
  [[nodiscard]] Rules over(Rules rules) const;

 private:
  std::vector<std::pair<const Option*, double>> changes_;
};

}  // namespace gridroute::core
