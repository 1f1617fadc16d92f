// The values that a user has given for options, in whichever front.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <gridroute/solve.hpp>

#include "core/options.hpp"
#include "formats/frame.hpp"

namespace gridroute::request {

/// A getter takes an option's name, and returns nothing if that was not given.
class Options {
 public:
  /// A flag or a choice is a whole number, and a size its `size_number`. Cells may be text, until
  /// the map says where it lies.
  using Value = std::variant<std::int64_t, double, std::string, std::vector<Cell>>;

  /// The option must outlive this object.
  void add(const core::Option& option, Value value);
  /// Adds a value as people type it. Throws InputError if it does not suit the option.
  void read(const core::Option& option, const std::string& text);

  /// Adds the flags of a map's first line, except those that were given already. They may be about
  /// the rules, the trip and the reading, but name no file.
  void read_flags(std::string_view line);

  [[nodiscard]] bool has(std::string_view name) const;
  [[nodiscard]] std::optional<std::int64_t> whole(std::string_view name) const;
  [[nodiscard]] std::optional<double> amount(std::string_view name) const;
  [[nodiscard]] std::optional<std::string> text(std::string_view name) const;
  /// For an option that is sure to be there.
  [[nodiscard]] std::string required(std::string_view name) const { return texts(name).at(0); }
  [[nodiscard]] std::vector<std::string> texts(std::string_view name) const;
  [[nodiscard]] std::vector<Cell> cells(std::string_view name, const formats::Frame& frame) const;
  /// For a choice whose words are in the order of the enumerators.
  template <typename Enum>
  [[nodiscard]] std::optional<Enum> choice(std::string_view name) const {
    const std::optional<std::int64_t> number = whole(name);
    return number ? std::optional(static_cast<Enum>(*number)) : std::nullopt;
  }

  /// The rules that are given as numbers, which is all but `holding`.
  [[nodiscard]] core::RuleChanges rules() const;
  [[nodiscard]] Limits limits() const;
  [[nodiscard]] formats::Coordinates coordinates() const;

 private:
  template <typename Wanted>
  [[nodiscard]] std::optional<Wanted> first(std::string_view name) const;

  std::vector<std::pair<const core::Option*, Value>> values_;
};

/// "--legend open=1 --legend wall=0".
[[nodiscard]] std::string as_flags(const Mention& mention);

/// Names cells as `frame` has them.
[[nodiscard]] Spelling spelling_in(const formats::Frame& frame,
                                   std::string (*option)(const Mention&));

}  // namespace gridroute::request
