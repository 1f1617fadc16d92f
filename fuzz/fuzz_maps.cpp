// Every map format, and the library's own text reader.
#include <array>

#include <gridroute/text_map.hpp>

#include "fuzzing.hpp"
#include "io/flags.hpp"
#include "io/read_map.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace gridroute;
  const testing::Sample sample(data, size);
  const std::array<std::vector<io::LegendEntry>, 4> legends = {{
      {},
      {{Kind::key, "a-f"}, {Kind::door, "A-F"}, {Kind::start, "@"}},
      {{Kind::wall, "+-|"}, {Kind::cost, "0-9"}},
      {{Kind::open, " "}, {Kind::wall, ",[\""}},
  }};
  const io::MapOptions options{
      .format = static_cast<io::Format>(sample.choice % 16 % io::format_names().size()),
      .legend = legends[sample.choice / 64],
      .needs_trip = (sample.choice & 16) == 0};

  testing::require_paths_agree(sample.bytes, [&](std::string_view bytes) {
    const io::MapReading reading = io::read_map(bytes, options);
    std::string text = reading.description;
    for (const std::string& note : reading.notes) text += note;
    const bool is_small = reading.map.grid.rows() * reading.map.grid.cols() < 4096;
    return is_small ? text + testing::sketch(reading.map) : text;
  });
  testing::printable_outcome([&] { return testing::sketch(parse_map(sample.bytes)); });
  return 0;
}
