#include "formats/maps/text/moving_ai.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/meanings.hpp"
#include "text/wording.hpp"

namespace gridroute::formats {
namespace {

struct Setting {
  std::string name;
  std::string_view value;
};

Setting setting_of(std::string_view line) {
  const auto size = std::find_if_not(line.begin(), line.end(), is_letter) - line.begin();
  Setting setting{std::string(line.substr(0, std::min<std::ptrdiff_t>(size, 8))),
                  line.substr(std::min(line.find_first_not_of(" \t,;", size), line.size()))};
  std::transform(setting.name.begin(), setting.name.end(), setting.name.begin(), to_lower);
  return setting;
}

}  // namespace

bool starts_moving_ai(const Lines& lines) {
  Lines ahead = lines;
  if (setting_of(ahead.next().value_or("")).name != "type") return false;
  const std::string second = setting_of(ahead.next().value_or("")).name;
  return second == "height" || second == "width";
}

SizeHeader read_moving_ai_header(Lines& lines) {
  SizeHeader header;
  while (const auto line = lines.next()) {
    const Setting setting = setting_of(*line);
    if (setting.name == "height" || setting.name == "width") {
      const std::int64_t side = whole_number(setting.value).value_or(0);
      if (side < 1) lines.fail(setting.value.data(), "the " + setting.name + " must be 1 or more");
      (setting.name == "height" ? header.rows : header.cols) = side;
      if (header.at == nullptr) header.at = line->data();
    } else if (setting.name == "map" && setting.value.empty() && header.rows > 0 &&
               header.cols > 0) {
      return header;
    } else if (setting.name != "type") {
      lines.fail(line->data(), "a Moving AI map starts with the lines type, height, width and " +
                                   std::string("map; found ") + text::excerpt(*line));
    }
  }
  lines.fail(end_of(lines.text()), "the Moving AI header ends before its line 'map'");
}

Legend moving_ai_legend(Legend legend) {
  static constexpr std::array<std::pair<char, Kind>, 8> kTerrain = {{{'.', Kind::open},
                                                                     {'G', Kind::open},
                                                                     {'S', Kind::open},
                                                                     {'E', Kind::open},
                                                                     {'T', Kind::wall},
                                                                     {'@', Kind::solid},
                                                                     {'O', Kind::solid},
                                                                     {'W', Kind::solid}}};
  const core::Meanings given(legend);
  for (const auto& [character, kind] : kTerrain) {
    if (!given[character].named) legend.add(kind, {&character, 1});
  }
  return legend;
}

}  // namespace gridroute::formats
