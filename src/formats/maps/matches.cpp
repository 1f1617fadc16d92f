#include "formats/maps/matches.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "formats/values.hpp"

namespace gridroute::formats {
namespace {

[[noreturn]] void refuse_unmatched(Kind kind, core::Named option) {
  throw InputError("no cell is the " + std::string(kind_names()[static_cast<std::size_t>(kind)]) +
                   " that " + core::mention(option) + " names");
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
      refuse_unmatched(entry.kind, "legend");
  }
}

}  // namespace

void require_only(const MapOptions& options, std::string_view format,
                  std::initializer_list<core::Named> allowed) {
  const auto refuse_if = [&](bool is_given, core::Named option, std::string_view why = "",
                             std::optional<core::Named> instead = {}) {
    if (!is_given || std::ranges::count(allowed, option) > 0) return;
    throw InputError(core::mention(option) + " does not apply to " + format + why +
                     (instead ? core::mention(*instead) + " names its cells" : ""));
  };
  refuse_if(!std::ranges::all_of(options.legend, &LegendEntry::is_optional), "legend",
            ", which has no characters; ", core::Named("values"));
  refuse_if(!std::ranges::all_of(options.values, &ValueEntry::is_optional), "values",
            ", which has no numbers; ", core::Named("legend"));
  refuse_if(options.threshold.has_value(), "threshold", "; it is for an image on its own");
  refuse_if(!options.layers.empty(), "layer", ", which has no layers");
  refuse_if(options.skip_lines.has_value(), "skip-lines");
  refuse_if(options.skip_columns.has_value(), "skip-columns");
  refuse_if(options.open_unknown.has_value(), "unknown",
            "; it is for a ROS map, given by its YAML file");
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
    if (is_end || (!needs_no_cell && may_be_mistyped)) refuse_unmatched(entry.kind, "values");
  }
}

}  // namespace gridroute::formats
