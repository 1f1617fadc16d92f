// An input in the judge's exact layout.
#include "problems/instance.hpp"
#include "problems/lists.hpp"
#include "text/json.hpp"

namespace gridroute::problems {
namespace {

void write_line(const language::Line& line, const Values& values, std::string& text) {
  for (const language::Piece piece : line) {
    text += piece.slot == language::kNoSlot ? std::string{piece.literal}
                                            : std::to_string(values.at(piece.slot));
  }
}

void write_list(const Problem& problem, const List& list, const std::vector<Item>& items,
                std::string& text) {
  const char* const quote = list.form == List::Form::word && quotes_words(problem) ? "\"" : "";
  text += list.form == List::Form::json ? "[" : quote;
  Values values{};
  for (const Item& item : items) {
    if (list.form == List::Form::word) {
      text += *std::ranges::find(list.letters, item.values[0], language::value_of);
      continue;
    }
    if (&item != items.data())
      text += list.form == List::Form::by_line ? '\n' : list.form == List::Form::spaced ? ' ' : ',';
    for (std::size_t nth = 0; nth < item.values.size(); ++nth)
      values.at(list.values[nth].slot) = item.values[nth];
    if (list.has_cells()) {
      values.at(list.row) = item.cell.row + problem.counted_from;
      values.at(list.col) = item.cell.col + problem.counted_from;
    }
    write_line(list.pattern, values, text);
  }
  text += list.form == List::Form::json ? "]" : quote;
  if (list.form != List::Form::by_line || !items.empty()) text += '\n';
}

void write_lines(const Problem& problem, const Instance& instance,
                 const std::vector<language::Line>& lines, std::string& text) {
  const Values values = values_of(problem, instance);
  for (const language::Line& line : lines) {
    if (const int list = line[0].list; list >= 0) {
      write_list(problem, problem.layout.lists[list], items_of(problem, instance, list), text);
    } else {
      write_line(line, values, text);
      text += '\n';
    }
  }
}

void write_separated(const Problem& problem, const Instance& instance, std::size_t row,
                     char separator, std::string& text) {
  const std::string& cells = instance.rows[row];
  for (std::size_t col = 0; col < cells.size(); ++col) {
    if (col > 0) text += separator;
    if (!instance.exact.empty()) {
      text += std::to_string(instance.exact[row * cells.size() + col]);
    } else if (problem.layout.has_quotes) {
      text += text::json_string({&cells[col], 1});
    } else if (problem.cells.numerals.empty()) {
      text += cells[col];
    } else {
      text += cell_text(problem, cells[col]);
    }
  }
}

void write_map(const Problem& problem, Instance instance, std::string& text) {
  for (const List& list : problem.layout.lists) {
    for (std::string& row : instance.rows)
      std::ranges::replace(row, list.paints, problem.cells.open[0]);
  }
  const language::FloorGap gap =
      problem.has_floors() ? problem.layout.floor_gap : language::FloorGap::none;
  const RowStyle style = problem.layout.style;
  const std::size_t floor_rows = instance.rows.size() / instance.floors;
  for (std::size_t row = 0; row < instance.rows.size() && style != RowStyle::blank; ++row) {
    if (problem.layout.is_json()) text += row == 0 ? '[' : ',';
    if (style == RowStyle::packed) {
      text.append(instance.rows[row]).append("\n");
    } else if (style == RowStyle::json_strings) {
      text.append("\"").append(instance.rows[row]).append("\"");
    } else {
      const bool is_list = style == RowStyle::json_numbers;
      if (is_list) text += '[';
      write_separated(problem, instance, row, is_list ? ',' : ' ', text);
      text += is_list ? ']' : '\n';
    }
    const bool has_gap = gap == language::FloorGap::after ||
                         (gap == language::FloorGap::between && row + 1 < instance.rows.size());
    if (has_gap && (row + 1) % floor_rows == 0) text += '\n';
  }
  if (problem.layout.is_json()) text += "]\n";
}

}  // namespace

std::string write_input(const Problem& problem, std::span<const Instance> instances) {
  const language::Layout& layout = problem.layout;
  std::string text;
  if (layout.cases == language::Cases::counted) text = std::to_string(instances.size()) + '\n';
  for (const Instance& instance : instances) {
    write_lines(problem, instance, layout.before, text);
    write_map(problem, instance, text);
    write_lines(problem, instance, layout.after, text);
  }
  if (!layout.closing.empty()) text.append(layout.closing).append("\n");
  return text;
}

std::string write_input(const Problem& problem, const Instance& instance) {
  return write_input(problem, std::span(&instance, 1));
}

}  // namespace gridroute::problems
