// Every map format, and the library's own text reader.
#include <array>

#include <gridroute/text_map.hpp>

#include "formats/maps/read_map.hpp"
#include "formats/values.hpp"
#include "fuzzing.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace gridroute;
  const testing::Sample sample(data, size);
  const std::array<formats::MapOptions, 8> kinds = {{
      {},
      {.legend = {{Kind::key, "a-f"}, {Kind::door, "A-F"}, {Kind::start, "@"}}},
      {.legend =
           {{Kind::wall, "+-|"}, {Kind::cost, "0-9"}, {Kind::right, ">"}, {Kind::portal, "p-z"}}},
      {.legend = {{Kind::open, " "}, {Kind::wall, ",[\""}}},
      {.legend = {{Kind::wall, "█─│"}, {Kind::portal, "é🔵"}}, .open_margin = false},
      {.values = {{Kind::wall, -9, 0},
                  {Kind::cost, 1, 200},
                  {Kind::portal, 201, 255},
                  {Kind::start, 0, 0, 0xFF}}},
      {.skip_lines = 1, .skip_columns = 1},
      {.open_unknown = true, .coordinates = formats::Coordinates::map},
  }};
  formats::MapOptions options = kinds[sample.choice / 32];
  // Most samples lack some of these cells, and would be refused before they were read.
  for (auto& entry : options.legend) entry.is_optional = true;
  for (auto& entry : options.values) entry.is_optional = true;
  if (sample.choice == 1) options.layers = {"1"};
  options.format = sample.choice == 1
                       ? formats::Format::automatic
                       : static_cast<formats::Format>(
                             sample.choice % 16 % (static_cast<int>(formats::Format::tiled) + 1));
  if ((sample.choice & 16) != 0) options.marks = formats::any_ends();
  options.read_file = [](const std::string&) { return "P2 3 1 255 0 205 254"; };

  testing::require_paths_agree(sample.bytes, [&](std::string_view bytes) {
    formats::Notes notes;
    const formats::MapReading reading = formats::read_map(bytes, options, notes);
    std::string text = reading.description;
    for (const std::string& note : notes) text += note;
    const bool is_small = reading.map.grid.rows() * reading.map.grid.cols() < 4096;
    // A sketch has any byte for a large cost.
    return is_small ? text + text::printable(testing::sketch(reading.map)) : text;
  });
  testing::printable_outcome([&] { return testing::sketch(parse_map(sample.bytes)); });
  return 0;
}
