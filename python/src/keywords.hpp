// From keywords to a request, by the table of options.
#pragma once

#include <initializer_list>
#include <string>

#include "board.hpp"
#include "request/request.hpp"

namespace gridroute::python {

using request::OwnEnds;

/// From keywords of these groups. Throws InputError for a bad value, and TypeError for any other.
[[nodiscard]] request::Options options_of(const nb::dict& keywords,
                                          std::initializer_list<core::Group> groups,
                                          const formats::Frame& frame = {});

/// It has its own copy of the grid, which is cheap, so that other threads may change theirs.
struct Prepared {
  problems::Puzzle puzzle;
  Limits limits{};
  formats::Frame frame{};
  std::string title{};
  core::Knowledge knowledge{};
};

[[nodiscard]] Prepared prepare(const Board& board, nb::handle start, nb::handle goal,
                               const nb::dict& keywords, OwnEnds own = OwnEnds::none);

void bind_keywords(nb::module_& module);

}  // namespace gridroute::python
