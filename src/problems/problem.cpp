#include "problems/problem.hpp"

#include <algorithm>
#include <cmath>

#include <gridroute/error.hpp>

#include "text/wording.hpp"

namespace gridroute::problems {
namespace {

std::string range_text(Range range) {
  return std::to_string(range.min) + " to " + std::to_string(range.max);
}

}  // namespace

Range Problem::parameter_range(int map_rows, int map_cols) const {
  Range range = parameter.range;
  if (parameter.at_most_cells) {
    range.max =
        static_cast<int>(std::min<std::int64_t>(range.max, std::int64_t{map_rows} * map_cols));
  }
  return range;
}

double Problem::cost_cap(std::int64_t value_of_parameter) const {
  return parameter.caps_cost ? static_cast<double>(value_of_parameter)
                             : std::numeric_limits<double>::infinity();
}

Legend Problem::legend() const {
  Legend result = Legend::blank();
  result.add(open.size() == 1 ? Kind::open : Kind::cost, open);
  if (wall != '\0') result.add(wall_kind, {&wall, 1});
  for (const Mark& mark : marks) {
    result.add(mark.kind, mark.characters);
    if (!mark.doors.empty()) result.add(Kind::key, mark.characters).add(Kind::door, mark.doors);
  }
  return result;
}

const Problem& find_problem(std::string_view id) {
  for (const Problem& problem : all_problems()) {
    if (problem.id == id) return problem;
  }
  std::vector<std::string_view> ids;
  for (const Problem& problem : all_problems()) ids.push_back(problem.id);
  const std::string advice = text::did_you_mean(id, ids);
  throw InputError("unknown problem " + text::excerpt(id) +
                   (advice.empty() ? "; all_problems() lists them" : advice));
}

std::string answer_text(const Problem& problem, std::int64_t parameter,
                        std::optional<double> cost) {
  if (!cost || *cost > problem.cost_cap(parameter)) return std::string(problem.no_route);
  return std::to_string(std::llround(*cost) + problem.added_to_cost);
}

std::string describe_limits(const Problem& problem) {
  const bool square = problem.rows.min == problem.cols.min && problem.rows.max == problem.cols.max;
  std::string text = range_text(problem.rows);
  text += square ? " rows and columns" : " rows, " + range_text(problem.cols) + " columns";
  if (problem.has_parameter()) {
    const Parameter& parameter = problem.parameter;
    text.append("; ").append(parameter.name).append(" ");
    text += parameter.at_most_cells
                ? std::to_string(parameter.range.min) + " to the number of cells"
                : range_text(parameter.range);
  }
  for (const Mark& mark : problem.marks) {
    if (mark.count.min == mark.count.max || mark.count.max == kAnyNumber) continue;
    text.append("; ").append(range_text(mark.count)).append(" of ").append(mark.characters);
  }
  if (problem.route == Promise::stated) text += "; a route exists";
  return text;
}

}  // namespace gridroute::problems
