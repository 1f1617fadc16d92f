// The end of a hunt, as text, JSON, a saved input and pictures.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "command_line/command.hpp"
#include "hunt/hunt.hpp"
#include "pictures/picture.hpp"
#include "text/json.hpp"

namespace gridroute::app {

/// A finished hunt, with what is needed to show it.
struct HuntResult {
  const problems::Problem& problem;
  hunt::Allowance allowance;
  std::uint64_t seed;
  hunt::Report report;
  /// The judge's habits that the failing input breaks.
  std::vector<std::string> doubts{};
};

/// Adds the result's fields to `json`.
[[nodiscard]] text::JsonObject hunt_json(const HuntResult& result,
                                         text::JsonObject json = text::JsonObject());
[[nodiscard]] std::string failure_picture(const HuntResult& result, const hunt::Trial& failure,
                                          pictures::Format format);

void show_pass(const HuntResult& result, const Arguments& arguments);
void show_failure(const HuntResult& result, const hunt::Trial& failure, const Arguments& arguments);

}  // namespace gridroute::app
