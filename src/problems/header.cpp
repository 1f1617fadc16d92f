#include "problems/header.hpp"

#include <algorithm>
#include <array>

namespace gridroute::problems {
namespace {

struct HeaderField {
  char letter;
  formats::Number Header::*number;
  std::string_view name;
};

constexpr std::array<HeaderField, 7> kHeaderFields = {{
    {'H', &Header::rows, "the number of rows"},
    {'W', &Header::cols, "the number of columns"},
    {'P', &Header::parameter, ""},
    {'r', &Header::start_row, "the start's row"},
    {'c', &Header::start_col, "the start's column"},
    {'R', &Header::exit_row, "the exit's row"},
    {'C', &Header::exit_col, "the exit's column"},
}};

const HeaderField& field_for(char letter) {
  const auto matches = [&](const HeaderField& field) { return field.letter == letter; };
  return kHeaderFields.at(std::find_if(kHeaderFields.begin(), kHeaderFields.end(), matches) -
                          kHeaderFields.begin());
}

Cell counted_from_zero(formats::Number row, formats::Number col) {
  return {static_cast<int>(row.value - 1), static_cast<int>(col.value - 1)};
}

}  // namespace

formats::Number& Header::operator[](char letter) { return this->*field_for(letter).number; }

Cell Header::start() const { return counted_from_zero(start_row, start_col); }
Cell Header::exit() const { return counted_from_zero(exit_row, exit_col); }

void require_room_for_case(std::size_t cases) {
  if (cases < kMaxCases) return;
  throw LimitError("more than " + std::to_string(kMaxCases) + " cases; split the input");
}

std::string field_name(const Problem& problem, char letter) {
  return std::string(letter == 'P' ? problem.parameter.name : field_for(letter).name);
}

std::string out_of_range_text(std::string_view name, Range range, std::int64_t value) {
  return std::string(name) + " must be " + std::to_string(range.min) +
         (range.max == kAnyNumber ? " or more" : " to " + std::to_string(range.max)) + ", not " +
         std::to_string(value);
}

}  // namespace gridroute::problems
