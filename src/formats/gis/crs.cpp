#include "formats/gis/crs.hpp"

#include <algorithm>

#include "formats/lines.hpp"
#include "formats/plain_text.hpp"

namespace gridroute::formats {
namespace {

// GeoTIFF's keys, and some of their values.
constexpr std::uint16_t kModelKey = 1024;
constexpr std::uint16_t kPixelKey = 1025;
constexpr std::uint16_t kGeographicKey = 2048;
constexpr std::uint16_t kAngleKey = 2054;
constexpr std::uint16_t kProjectedKey = 3072;
constexpr std::uint16_t kCitationKey = 3073;
constexpr std::uint16_t kLengthKey = 3076;
constexpr std::uint16_t kInWords = 34737;
constexpr std::uint16_t kUserDefined = 32767;
constexpr int kGeographicModel = 2;
constexpr int kMetre = 9001;
constexpr int kDegree = 9102;
/// GDAL and ArcGIS take a citation that starts so for the whole system.
constexpr std::string_view kWktCitation = "ESRI PE String = ";

/// The name of the last unit in the text, which is that of the axes.
std::string_view last_unit(std::string_view text) {
  const std::size_t at = text.rfind("unit[\"");
  return at == std::string_view::npos ? "" : text.substr(at + 6);
}

}  // namespace

Crs crs_of_projection(std::string_view text) {
  std::string storage;
  text = trim(decode_text(text, storage));
  const std::string lower = in_lower_case(text);
  const std::string_view whole = lower;
  const std::string_view level =
      whole.substr(0, std::min(whole.find("vert_cs["), whole.find("vertcs[")));
  const auto has = [&](std::string_view part) {
    return level.find(part) != std::string_view::npos;
  };
  Crs crs;
  if (!has("[")) {
    // ArcInfo's older form, with lines such as "Units DD".
    crs.unit = has("geographic") ? Crs::Unit::degree
               : has("feet")     ? Crs::Unit::other
                                 : Crs::Unit::unstated;
    return crs;
  }
  crs.wkt = text;
  const std::string_view unit = last_unit(level);
  if (!unit.empty())
    crs.unit = unit.starts_with("met")      ? Crs::Unit::metre
               : unit.starts_with("degree") ? Crs::Unit::degree
                                            : Crs::Unit::other;
  return crs;
}

bool read_geo_keys(Crs& crs) {
  // After a header, each key is four numbers, of which the last is its value or where that is.
  const auto entry = [&](std::uint16_t key) -> std::uint16_t* {
    for (std::size_t at = 4; at + 3 < crs.keys.size(); at += 4) {
      if (crs.keys[at] == key) return &crs.keys[at];
    }
    return nullptr;
  };
  const auto value = [&](std::uint16_t key, int otherwise) -> int {
    return entry(key) != nullptr ? entry(key)[3] : otherwise;
  };
  const int model = value(kModelKey, kUserDefined);
  const bool is_geographic = model == kGeographicModel;
  const int code = value(is_geographic ? kGeographicKey : kProjectedKey, 0);
  crs.epsg = code < kUserDefined ? code : 0;
  if (is_geographic) {
    crs.unit = value(kAngleKey, kDegree) == kDegree ? Crs::Unit::degree : Crs::Unit::other;
  } else if (model != kUserDefined || entry(kLengthKey) != nullptr) {
    crs.unit = value(kLengthKey, kMetre) == kMetre ? Crs::Unit::metre : Crs::Unit::other;
  }
  if (const std::size_t at = crs.words.find(kWktCitation); at != std::string::npos) {
    const std::string_view rest = std::string_view(crs.words).substr(at + kWktCitation.size());
    const Crs cited = crs_of_projection(rest.substr(0, rest.find('|')));
    crs.wkt = cited.wkt;
    if (cited.unit != Crs::Unit::unstated) crs.unit = cited.unit;
  }
  if (value(kPixelKey, 1) != 2) return false;
  entry(kPixelKey)[3] = 1;
  return true;
}

Crs with_geo_keys(Crs crs) {
  if (!crs.keys.empty() || crs.wkt.empty() || crs.wkt.size() > kUserDefined) return crs;
  crs.words = std::string(kWktCitation) + crs.wkt + '|';
  const auto size = static_cast<std::uint16_t>(crs.words.size());
  crs.keys = {1,         1, 0, 3, kModelKey,    0,        1,    kUserDefined,
              kPixelKey, 0, 1, 1, kCitationKey, kInWords, size, 0};
  return crs;
}

}  // namespace gridroute::formats
