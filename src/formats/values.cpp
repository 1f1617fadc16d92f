#include "formats/values.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

#include <gridroute/error.hpp>

#include "core/meanings.hpp"
#include "core/scan.hpp"
#include "formats/lines.hpp"
#include "formats/maps/symbols.hpp"
#include "formats/plain_text.hpp"
#include "text/wording.hpp"

namespace gridroute::formats {
namespace {

constexpr std::array<std::string_view, 14> kKindNames = {
    "open", "cost", "wall", "solid", "start", "target", "goal",
    "key",  "door", "up",   "down",  "left",  "right",  "portal"};

/// The index of `word` among `names`.
std::size_t find_name(std::string_view what, std::string_view word,
                      std::span<const std::string_view> names) {
  const auto found = std::find(names.begin(), names.end(), in_lower_case(word));
  if (found != names.end()) return found - names.begin();
  std::string advice = text::did_you_mean(word, names);
  if (advice.empty()) {
    for (const std::string_view name : names) {
      advice.append(advice.empty() ? "; choose from " : ", ").append(name);
    }
  }
  throw InputError("unknown " + std::string(what) + " " + text::excerpt(word) + advice);
}

ValueEntry value_entry(Kind kind, std::string_view item) {
  const auto refuse = [&](const std::string& why) { throw InputError(text::excerpt(item) + why); };
  if (item.starts_with('#')) {
    std::uint32_t colour = 0;
    if (item.size() != 7 ||
        std::from_chars(item.data() + 1, end_of(item), colour, 16).ptr != end_of(item)) {
      refuse(" is not a colour; write #rrggbb");
    }
    if (kind == Kind::cost) refuse(" is a colour, so has no cost");
    return {.kind = kind, .colour = colour};
  }
  constexpr double kLargest = std::numeric_limits<double>::max();
  const std::size_t dots = item.find("..");
  const auto bound = [&](std::string_view digits, double otherwise) {
    const std::optional<double> value = digits.empty() ? otherwise : real_number(digits);
    if (!value || (std::isnan(*value) && dots != std::string_view::npos)) {
      refuse(" is not a number, a range such as 1..255, or a colour such as #00ff00");
    }
    return value.value_or(0);
  };
  const double low = bound(item.substr(0, dots), kind == Kind::cost ? 0 : -kLargest);
  const double high = dots == std::string_view::npos ? low : bound(item.substr(dots + 2), kLargest);
  if (low > high) refuse(" runs backwards");
  if (kind == Kind::cost && !(low >= 0 && low <= kLargest)) refuse(" cannot be a cost");
  if ((kind == Kind::key || kind == Kind::door) && !(high - low < kMaxKeys)) {
    refuse(" is not a range of at most " + std::to_string(kMaxKeys) + " keys or doors");
  }
  return {kind, low, high};
}

}  // namespace

Cell parse_cell(std::string_view text, const Frame& frame) {
  std::string_view pair = trim(text);
  if ((pair.starts_with('(') && pair.ends_with(')')) ||
      (pair.starts_with('[') && pair.ends_with(']'))) {
    pair = pair.substr(1, pair.size() - 2);
  }
  const bool is_point = frame.coordinates == Coordinates::map;
  const auto coordinate = [&](std::string_view digits) {
    digits = trim(digits);
    const std::optional<double> value = is_one_of(',', digits) ? std::nullopt : real_number(digits);
    if (!value || !std::isfinite(*value) || (!is_point && !std::ranges::all_of(digits, is_digit))) {
      throw InputError(
          text::excerpt(text) + " is not a cell; write " + std::string(frame.order()) +
          (is_point ? " in the map's frame, as in 1.5,-2" : ", counted from 0, as in 3,7"));
    }
    return *value;
  };
  const std::size_t comma = pair.find(',');
  return frame.cell_at({coordinate(pair.substr(0, comma)),
                        coordinate(comma == std::string_view::npos ? "" : pair.substr(comma + 1))});
}

LegendEntry parse_legend(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos || equals + 1 == text.size()) {
    throw InputError(text::excerpt(text) + " is not a legend; write KIND=CHARS, as in key=a-f");
  }
  LegendEntry entry{static_cast<Kind>(find_name("kind", text.substr(0, equals), kKindNames)),
                    std::string(text.substr(equals + 1))};
  static_cast<void>(Symbols({.legend = {entry}}));  // Reports bad characters before any file.
  return entry;
}

std::vector<ValueEntry> parse_values(std::string_view text) {
  const std::size_t equals = text.find('=');
  std::vector<ValueEntry> entries;
  if (equals != std::string_view::npos) {
    const auto kind = static_cast<Kind>(find_name("kind", text.substr(0, equals), kKindNames));
    for (std::string_view rest = text.substr(equals + 1), item;
         !(item = take_word(rest, ", ")).empty();) {
      entries.push_back(value_entry(kind, item));
    }
  }
  if (entries.empty()) {
    throw InputError(text::excerpt(text) +
                     " names no values; write KIND=LIST, as in wall=-1,100..");
  }
  return entries;
}

std::uint32_t parse_keys(std::string_view text, const Symbols& symbols) {
  std::string plain;
  std::string storage;
  text = symbols.in_ascii(decode_text(text, plain), storage);
  if (text.empty()) return 0;
  if (!std::ranges::all_of(text, is_ascii))
    throw InputError("a character is not a key of the legend");
  const core::Meanings asked(Legend::blank().add(Kind::open, text));  // Expands the ranges.
  const core::Meanings meanings(symbols.legend());
  std::uint32_t keys = 0;
  std::string known;
  std::optional<char> stranger;
  for (char character = ' '; character <= '~'; ++character) {
    const core::Meaning& meaning = meanings[character];
    const bool is_key = meaning.key >= 0 && meaning.terrain != Terrain::door;
    if (is_key) known += " " + symbols.name_of(character);
    if (!asked[character].named) continue;
    if (is_key) keys |= 1U << meaning.key;
    if (!is_key && !stranger) stranger = character;
  }
  if (!stranger) return keys;
  throw InputError(core::quote_character(*stranger) + " is not a key; " +
                   (known.empty() ? "the legend has none" : "the keys are" + known));
}

std::span<const std::string_view> kind_names() { return kKindNames; }

}  // namespace gridroute::formats
