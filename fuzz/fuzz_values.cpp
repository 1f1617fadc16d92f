// Queries, routes and the values of flags.
#include "formats/queries.hpp"
#include "formats/route_file.hpp"
#include "formats/values.hpp"
#include "fuzzing.hpp"
#include "problems/problem.hpp"
#include "request/options.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace gridroute;
  const testing::Sample sample(data, size);
  const formats::Frame frame{formats::Coordinates(sample.choice / 3 % 3), {0.5, -1, 0, 0.1, 8, 9}};
  const auto queries = [&](std::string_view bytes) {
    const Grid grid(8, 9);
    std::string text;
    for (const formats::Endpoints& query : formats::read_queries(
             bytes, grid, sample.choice < 128 ? std::optional(frame) : std::nullopt)) {
      if (!grid.contains(query.from) || !grid.contains(query.to)) std::abort();
      text += to_string(query.from) + to_string(query.to) + std::to_string(query.line);
    }
    return text;
  };
  const auto route = [&](std::string_view bytes) {
    std::string text;
    for (const Cell cell : formats::read_route(bytes, {1, 1}, frame).path) text += to_string(cell);
    return text;
  };

  if (sample.choice % 3 == 0) {
    testing::require_paths_agree(sample.bytes, queries);
  } else if (sample.choice % 3 == 1) {
    testing::require_paths_agree(sample.bytes, route);
  } else {
    const std::string_view value = sample.bytes;
    testing::printable_outcome([&] { return to_string(formats::parse_cell(value, frame)); });
    testing::printable_outcome(
        [&] { return text::printable(formats::parse_legend(value).characters); });
    testing::printable_outcome([&] {
      return std::to_string(
          formats::Symbols({.values = formats::parse_values(value)}).of_value(12).value_or(0));
    });
    testing::printable_outcome([&] {
      return std::to_string(
          formats::parse_keys(value, formats::Symbols({.legend = {{Kind::key, "a-fé"}}})));
    });
    for (const core::Option& option : core::kOptions) {
      testing::printable_outcome([&] {
        request::Options().read(option, std::string(value));
        return std::string();
      });
    }
    testing::printable_outcome([&] { return std::string(problems::find_problem(value).id); });
    testing::printable_outcome([&] { return text::printable(value); });
  }
  return 0;
}
