#include "formats/closures.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string>
#include <vector>

#include "core/cells.hpp"
#include "formats/lines.hpp"
#include "formats/plain_text.hpp"
#include "formats/queries.hpp"
#include "text/wording.hpp"

namespace gridroute::formats {
namespace {

std::vector<std::string_view> closure_fields(std::string_view line, const Alphabet& alphabet) {
  constexpr std::string_view kPadding = " \t'()[]";
  constexpr std::size_t kMostFields = 64;
  std::vector<std::string_view> all;
  Fields fields(line, alphabet);
  for (auto field = fields.next(); field && all.size() < kMostFields; field = fields.next()) {
    field->remove_prefix(std::min(field->find_first_not_of(kPadding), field->size()));
    all.push_back(field->substr(0, field->find_last_not_of(kPadding) + 1));
  }
  return all;
}

class ClosureReader {
 public:
  ClosureReader(const Lines& lines, const Frame& frame, const Grid& grid)
      : lines_(lines), frame_(frame), grid_(grid) {}

  /// Whether the line names the columns. They are then read as it says.
  bool follow_heading(std::string_view line) {
    const std::vector<std::string_view> names = closure_fields(trim(line), lines_.alphabet());
    const auto column = [&](std::string_view words) {
      const auto is_it = [&](std::string_view name) { return has_word(name, words); };
      return static_cast<std::size_t>(std::ranges::find_if(names, is_it) - names.begin());
    };
    const bool is_xy = column(" x ") < names.size();
    std::array columns{column(is_xy ? " x " : " row r "), column(is_xy ? " y " : " col column c "),
                       column(" from start begin closes close "),
                       column(" until to end opens open ")};
    if (std::max(columns[0], columns[1]) == names.size()) return false;
    if (std::max(columns[2], columns[3]) == names.size()) {
      if (names.size() != 4 || columns[0] + columns[1] != 1) return false;
      columns = {columns[0], columns[1], 2, 3};
    }
    columns_ = columns;
    most_fields_ = names.size();
    if (!is_xy || frame_.coordinates == Coordinates::rows)
      frame_.coordinates = is_xy ? Coordinates::xy : Coordinates::rows;
    return true;
  }

  [[nodiscard]] std::pair<Cell, Closure> read(std::string_view line) const {
    const std::vector<std::string_view> fields = closure_fields(line, lines_.alphabet());
    if (fields.size() <= std::ranges::max(columns_) || fields.size() > most_fields_) {
      lines_.fail(fields.size() > most_fields_ ? fields[most_fields_].data() : end_of(line),
                  "expected '" + std::string(frame_.order()) +
                      ",from,until', with inf for a cell that stays closed, found " +
                      text::excerpt(line));
    }
    const Cell cell = cell_in(lines_, fields[columns_[0]], fields[columns_[1]], frame_, grid_);
    const Closure closure{time(fields[columns_[2]]), time(fields[columns_[3]])};
    if (const Message fault = core::fault_in(closure); !fault.empty())
      lines_.fail(fields[columns_[2]].data(), "the cell " + Message(cell) + " " + fault);
    return {cell, closure};
  }

 private:
  [[nodiscard]] double time(std::string_view field) const {
    const std::optional<double> number = real_number(field);
    if (!number || std::isnan(*number))
      lines_.fail(field.data(), "expected a time, or inf, found " + text::excerpt(field));
    return *number;
  }

  const Lines& lines_;
  Frame frame_;
  const Grid& grid_;
  /// Of the two coordinates in the frame's order, and of the two times.
  std::array<std::size_t, 4> columns_{0, 1, 2, 3};
  std::size_t most_fields_ = 4;
};

}  // namespace

void read_closures(std::string_view bytes, const Frame& frame, Grid& grid) {
  std::string storage;
  const Alphabet no_cells;
  Lines lines(decode_text(bytes, storage), no_cells);
  ClosureReader reader(lines, frame, grid);
  std::map<Cell, std::vector<Closure>> all;
  while (const auto line = lines.next()) {
    if (all.empty() && (is_comment(*line) || is_heading(*line))) {
      const bool names_columns =
          reader.follow_heading(line->substr(line->starts_with('#') ? 1 : 0));
      // A title over nothing is some other file.
      if (!names_columns && !is_comment(*line) && !lines.peek())
        static_cast<void>(reader.read(*line));
    } else if (!is_comment(*line)) {
      const auto [cell, closure] = reader.read(*line);
      all.try_emplace(cell, grid.closures(cell)).first->second.push_back(closure);
    }
  }
  for (const auto& [cell, closures] : all) grid.set_closures(cell, closures);
}

}  // namespace gridroute::formats
