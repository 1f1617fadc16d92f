#include "problems/read_lists.hpp"

#include <algorithm>

#include "text/wording.hpp"

namespace gridroute::problems {
namespace {

std::vector<formats::Number> all_numbers(const formats::Lines& lines, std::string_view text) {
  std::vector<formats::Number> found;
  for (std::string_view word; !(word = formats::take_word(text, " \t\r\n,;[](){}")).empty();) {
    const std::optional<std::int64_t> number = formats::whole_number(word);
    if (!number) lines.fail(word.data(), "expected a whole number, found " + text::excerpt(word));
    found.push_back({*number, word.data()});
  }
  return found;
}

}  // namespace

std::string_view take_bracketed(formats::Lines& lines) {
  const char* const first = lines.rest().data();
  std::ptrdiff_t depth = 0;
  while (const std::optional<std::string_view> line = lines.next()) {
    depth += std::ranges::count(*line, '[') - std::ranges::count(*line, ']');
    if (depth <= 0) break;
  }
  if (depth > 0) lines.fail(formats::end_of(lines.text()), "the input ends within a list");
  return {first, lines.rest().data()};
}

void take_list(const Problem& problem, int index, formats::Lines& lines, Numbers& numbers,
               ReadLists& lists) {
  const List& list = problem.layout.lists[index];
  const bool is_counted = numbers.has(list.length.slot);
  const std::int64_t length = is_counted ? numbers.values.at(list.length.slot) : kUnlimited;
  const std::size_t width = width_of(list);
  const char* const start = lines.rest().data();
  const auto count = [&] { return std::ssize(lists.lists[index]); };

  // A line that is empty is passed over, so a list of nothing has none.
  for (bool has_more = length > 0 || list.form == List::Form::json; has_more;
       has_more = list.form == List::Form::by_line && count() < length) {
    if (!lines.peek() && !is_counted && list.form != List::Form::json) break;
    if (!lines.peek())
      lines.fail(
          formats::end_of(lines.text()),
          "the input ends before its list of " + problem.names[list.length.slot] + " items does");
    std::string_view line =
        list.form == List::Form::json ? take_bracketed(lines) : lines.next().value_or("");
    if (list.form == List::Form::word) {
      if (line.size() >= 2 && line.front() == '"' && line.back() == '"')
        line = line.substr(1, line.size() - 2);
      for (const char& letter : line)
        lists.add(problem, index, std::array{formats::Number{language::value_of(letter), &letter}});
      continue;
    }
    const std::vector<formats::Number> found = all_numbers(lines, line);
    if (list.form == List::Form::by_line ? found.size() != width : found.size() % width != 0) {
      lines.fail(line.data(),
                 "expected " + text::counted(static_cast<std::int64_t>(width), "number") +
                     " for each item of the list, found " + text::excerpt(formats::trim(line)));
    }
    for (std::size_t first = 0; first < found.size(); first += width)
      lists.add(problem, index, std::span(found).subspan(first, width));
  }
  if (!is_counted && list.sets_length) numbers.set(list.length.slot, count(), start);
}

std::string without_argument_names(std::string_view text) {
  std::string plain(text);
  for (std::size_t sign = plain.find('='); sign != std::string::npos;
       sign = plain.find('=', sign + 1)) {
    if (std::ranges::count(std::string_view(plain).substr(0, sign), '"') % 2 != 0) continue;
    const std::size_t before = plain.find_last_of(",\n", sign);
    const std::size_t name = before == std::string::npos ? 0 : before + 1;
    plain.replace(name, sign + 1 - name, sign + 1 - name, ' ');
    if (name > 0) plain[before] = '\n';
  }
  return plain;
}

}  // namespace gridroute::problems
