#include "formats/readings.hpp"

#include <algorithm>

namespace gridroute::formats {

void refuse_ambiguous(std::string_view subject, const Reading& one, const Reading& other,
                      Place place) {
  throw InputError(std::string(subject) + " could be " + one.as + " or " + other.as + "; give " +
                       one.option + " or " + other.option,
                   place);
}

std::optional<std::size_t> choose(std::string_view subject, std::initializer_list<Reading> readings,
                                  Notes& notes, const std::function<Place()>& place) {
  const Reading* first = std::ranges::find_if(readings, &Reading::fits);
  if (first == readings.end()) return std::nullopt;
  std::string others;
  for (const Reading* other = first + 1; other != readings.end(); ++other) {
    if (!other->fits) continue;
    if (!first->may_prevail) refuse_ambiguous(subject, *first, *other, place ? place() : Place{});
    others += "; for " + other->as + ", give " + other->option;
  }
  if (!others.empty())
    notes.push_back("took " + std::string(subject) + " as " + first->as + others);
  return first - readings.begin();
}

}  // namespace gridroute::formats
