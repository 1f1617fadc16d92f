#include <algorithm>

#include "core/options.hpp"
#include "formats/maps/blanks.hpp"
#include "formats/maps/text/ends.hpp"
#include "formats/maps/text/layouts.hpp"
#include "text/wording.hpp"

namespace gridroute::formats {
namespace {

/// The empty line that parts the rows, unless there is none or as many follow every row.
std::optional<std::string_view> gap_in(Lines lines) {
  std::optional<std::ptrdiff_t> usual;
  std::string_view first_gap;
  lines.next();
  while (true) {
    std::string_view before = lines.rest();
    const std::optional<std::string_view> line = lines.next();
    if (!line) return std::nullopt;
    const std::ptrdiff_t empty_lines = std::count(before.data(), line->data(), '\n');
    if (!usual) first_gap = take_line(before);
    if (empty_lines < usual.value_or(0)) return first_gap;
    if (usual && empty_lines > *usual) return take_line(before);
    usual = empty_lines;
  }
}

/// An empty line may part two maps. In a maze without an outer wall it is a row of spaces, trimmed.
void require_one_map(const Lines& lines, bool is_maze) {
  const std::optional<std::string_view> gap = gap_in(lines);
  if (!gap || (is_maze && (gap->size() >= lines.last().size() || !is_walled_maze(lines)))) return;
  lines.fail(gap->data(),
             std::string("an empty line may part two maps; keep only one, or give ") +
                 (is_maze ? core::mention("format", "maze") + " if it is a row of open cells"
                          : core::mention("format", "rows") + " if they are one"));
}

/// Takes the titles, and returns them.
std::string_view take_titles(Lines& lines, const MapOptions& options, Notes& notes) {
  if (options.skip_lines || options.format == Format::rows || options.format == Format::maze)
    return {};
  const char* const start = lines.rest().data();
  Notes skipped;
  const std::string_view last = skip_titles(lines, skipped);
  if (!last.empty() && may_be_row(last, lines)) {
    const Place place = place_in(lines.text(), last.data());
    refuse_ambiguous(text::excerpt(last),
                     {"a title", core::mention("skip-lines", std::to_string(place.line))},
                     {"a row", "its cells a meaning with " + core::mention("legend")}, place);
  }
  notes.insert(notes.end(), skipped.begin(), skipped.end());
  return last.empty() ? last : std::string_view(start, end_of(last));
}

bool holds_maze(const Lines& lines, Format format, const Heading& heading) {
  if (format == Format::maze || format == Format::spaced) return true;
  if (format == Format::rows) return lines.alphabet().is_cell(' ');
  return heading.labels == 0 && starts_maze(lines, heading.size);
}

Table read_cells(Lines& lines, const MapOptions& options, const Heading& heading, Notes& notes) {
  const Format format = options.format;
  const bool is_maze = format != Format::lines && holds_maze(lines, format, heading);
  if ((is_maze || format == Format::lines) && heading.labels > 0)
    throw InputError(core::mention("skip-columns") + " does not apply to a drawn maze");
  if (format == Format::lines) return read_line_maze(lines);
  const bool is_all_rows =
      format == Format::rows || format == Format::maze || format == Format::spaced;
  if (!heading.size && !is_all_rows) require_one_map(lines, is_maze);
  if (!is_maze) return read_rows(lines, heading, notes);
  // The spaces between its cells would count against a header.
  return read_maze(lines, format == Format::spaced ? std::nullopt : heading.size);
}

}  // namespace

Table read_text(Lines& lines, const MapOptions& options, Notes& notes, bool is_in_string) {
  const Format format = options.format;
  const std::string_view titles = take_titles(lines, options, notes);
  const bool may_be_code = !is_in_string && format != Format::text && format != Format::lines;
  const std::string_view title = trim(titles.substr(titles.rfind('\n') + 1));
  Heading heading;
  bool is_code = may_be_code && (format == Format::json || starts_code(lines));
  if (!is_code) {
    heading = take_heading(lines, options, title, notes);
    is_code = may_be_code && starts_code(lines);
  }
  if (!is_code && !options.layers.empty())
    throw InputError(core::mention("layer") +
                     " does not apply to rows of text, which have no names");

  Table table = is_code ? read_code(lines, heading.size, options, notes)
                        : read_cells(lines, options, heading, notes);
  if (!is_in_string && (!heading.size || format == Format::spaced))
    settle_spacing(table, format, is_code);
  if (heading.size) table.layout += ", under a size header";
  for (std::string_view rest = titles; !rest.empty();)
    record_ends_in_title(lines, take_line(rest), table);
  return table;
}

}  // namespace gridroute::formats
