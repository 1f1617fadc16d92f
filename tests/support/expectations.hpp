// Tables of inputs with the outcomes that they must have.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include <gtest/gtest.h>

#include "support/sketch.hpp"
#include "text/wording.hpp"

namespace gridroute::testing {

struct Expectation {
  std::string input;
  /// As outcome_of gives it. If it ends in '*', only the beginning must match.
  std::string_view outcome;
};

template <typename Read>
void expect_outcomes(Read read, std::initializer_list<Expectation> table) {
  for (const Expectation& row : table) {
    std::string outcome = outcome_of([&] { return read(row.input); });
    if (row.outcome.ends_with('*') &&
        outcome.starts_with(row.outcome.substr(0, row.outcome.size() - 1))) {
      continue;
    }
    EXPECT_EQ(outcome, row.outcome) << "for " << text::excerpt(row.input, 200);
  }
}

inline std::string replaced(std::string_view text, char from, std::string_view to) {
  std::string result;
  for (const char& character : text)
    result += character == from ? to : std::string_view(&character, 1);
  return result;
}

inline std::string utf16(std::string_view ascii, bool big_endian = false) {
  std::string result;
  for (const char character : ascii) {
    result += big_endian ? '\0' : character;
    result += big_endian ? character : '\0';
  }
  return result;
}

/// The same ASCII text as editors, shells and web pages would save it.
inline std::vector<std::string> saved_in_other_ways(const std::string& text) {
  return {replaced(text, '\n', "\r\n"),
          replaced(text, '\n', "\r"),
          replaced(text, '\n', "\r\r\n"),
          replaced(text, '\n', "  \n"),
          replaced(text, '\n', "\t\n"),
          replaced(text, '\n', "\n\n"),
          replaced(text, '\n', "\n\u00A0\n"),
          replaced(text, '\n', "\u200B\n"),
          replaced(text, ' ', "\u00A0"),
          replaced(text, ' ', "\u3000"),
          "    " + replaced(text, '\n', "\n    "),
          "\t" + replaced(text, '\n', "\n\t"),
          text.substr(0, text.size() - 1),
          "\n\n" + text + "\n\n",
          text + "\x1A",
          "```csv\n" + text + "```\n",
          "\xEF\xBB\xBF" + text,
          "\xFF\xFE" + utf16(replaced(text, '\n', "\r\n")),
          "\xFE\xFF" + utf16(text, true),
          "Warehouse, second floor\n\n" + text,
          "\uC608\uC81C \uC785\uB825 1\n" + text};
}

}  // namespace gridroute::testing
