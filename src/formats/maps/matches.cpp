#include "formats/maps/matches.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "formats/values.hpp"

namespace gridroute::formats {
namespace {

[[noreturn]] void refuse_unmatched(Kind kind, std::string_view field) {
  throw InputError("no cell is the " + std::string(kind_names()[static_cast<std::size_t>(kind)]) +
                   " that " + std::string(field) + " names");
}

/// The user has said where that end is, so the map need not.
bool is_given(Kind kind, const Marks& given) {
  return (kind == Kind::start && given.from) || (kind == Kind::target && !given.visit.empty()) ||
         (kind == Kind::goal && (!given.to.empty() || given.return_to_start));
}

/// A mistyped character is refused as unknown, so one legend may serve maps that each lack some.
void require_legend_on_map(const MapOptions& options, const Matches& matches,
                           const core::ScannedMap& map, const Marks& given) {
  for (const LegendEntry& entry : options.legend) {
    if (entry.is_optional || is_given(entry.kind, given)) continue;
    const bool has_stops = !map.goals.empty() || !map.targets.empty() || has_last_stop(given);
    const bool lacks_end = entry.kind == Kind::start  ? map.starts.empty()
                           : entry.kind == Kind::goal ? map.goals.empty()
                                                      : entry.kind == Kind::target && !has_stops;
    const bool is_ground = entry.kind <= Kind::solid;
    if (lacks_end || (is_ground && !matches.has_legend_character))
      refuse_unmatched(entry.kind, "MapOptions::legend");
  }
}

}  // namespace

void require_only(const MapOptions& options, std::string_view format,
                  std::initializer_list<Flag> allowed) {
  struct Use {
    Flag flag;
    bool is_given;
    std::string_view field;
    std::string_view advice;
  };
  const std::array<Use, 7> uses{{
      {Flag::legend, !std::ranges::all_of(options.legend, &LegendEntry::is_optional),
       "MapOptions::legend", ", which has no characters; MapOptions::values names its cells"},
      {Flag::values, !std::ranges::all_of(options.values, &ValueEntry::is_optional),
       "MapOptions::values", ", which has no numbers; MapOptions::legend names its cells"},
      {Flag::threshold, options.threshold.has_value(), "MapOptions::threshold",
       "; it is for an image on its own"},
      {Flag::layers, !options.layers.empty(), "MapOptions::layers", ", which has no layers"},
      {Flag::skip_lines, options.skip_lines.has_value(), "MapOptions::skip_lines", ""},
      {Flag::skip_columns, options.skip_columns.has_value(), "MapOptions::skip_columns", ""},
      {Flag::unknown, options.open_unknown.has_value(), "MapOptions::open_unknown",
       "; it is for a ROS map, given by its YAML file"},
  }};
  for (const Use& use : uses) {
    if (!use.is_given || std::ranges::count(allowed, use.flag) > 0) continue;
    throw InputError(std::string(use.field) + " does not apply to " + std::string(format) +
                     std::string(use.advice));
  }
}

bool has_last_stop(const Marks& marks) {
  return !marks.to.empty() || !marks.visit.empty() || !marks.via.empty() || marks.return_to_start;
}

void require_names_on_map(const MapOptions& options, const Matches& matches, bool has_characters,
                          const core::ScannedMap& map, const Marks& given) {
  require_legend_on_map(options, matches, map, given);
  for (const ValueEntry& entry : options.values) {
    if (entry.is_optional || matches.kinds[static_cast<std::size_t>(entry.kind)] ||
        is_given(entry.kind, given))
      continue;
    const bool is_end = entry.kind == Kind::start || entry.kind == Kind::goal;
    // In a table such a number would be a cost anyway, or refused, or solid.
    const bool needs_no_cell =
        has_characters && !entry.colour &&
        (entry.kind == Kind::cost || !(entry.high > 0) || std::isinf(entry.low));
    // Otherwise the number that was meant may be among those without a name.
    const bool may_be_mistyped = matches.has_unnamed || matches.kinds.none();
    if (is_end || (!needs_no_cell && may_be_mistyped))
      refuse_unmatched(entry.kind, "MapOptions::values");
  }
}

}  // namespace gridroute::formats
