#include "formats/maps/images/pixels.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <set>

#include "core/options.hpp"
#include "formats/maps/images/shades.hpp"

namespace gridroute::formats {
namespace {

/// JPEG shifts colours by about this much.
constexpr int kLossyTolerance = 48;

int in_255(int sample, int white) {
  return white == 255 ? sample : (255 * sample + white / 2) / white;
}

/// sRGB's curve, between a level from 0 to 255 and its share of white's light.
double light_of(int level) {
  static const auto lights = [] {
    std::array<double, 256> table{};
    for (std::size_t at = 0; at < table.size(); ++at) {
      const double value = static_cast<double>(at) / 255;
      table[at] = value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
    }
    return table;
  }();
  return lights.at(level);
}
int level_of(double light) {
  const double value =
      light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
  return static_cast<int>(std::lround(255 * value));
}

/// Whether the unnamed pixels have only the greys of a ROS map, unknown space among them.
bool is_saved_by_ros(const Census& census) {
  std::set<int> greys;
  for (const auto& [pixel, count] : census) greys.insert(pixel.is_grey() ? pixel.lightness() : -1);
  greys.erase(0);
  greys.erase(255);
  return greys == std::set{kSavedUnknown, kSavedFree};
}

}  // namespace

Pixel pixel_at(const Image& image, std::size_t index) {
  const std::size_t first = index * image.channels;
  const std::size_t step = image.channels > 2 ? 1 : 0;
  const int white = image.white;
  const int alpha = image.channels % 2 == 0 ? image.sample(first + image.channels - 1) : white;
  // Whatever colour a clear pixel keeps, nobody sees it.
  if (alpha == 0) return {{white, white, white, 0}, white};
  return {{image.sample(first), image.sample(first + step), image.sample(first + 2 * step), alpha},
          white};
}

std::uint32_t Pixel::colour() const {
  return static_cast<std::uint32_t>(in_255(samples[0], white) << 16 |
                                    in_255(samples[1], white) << 8 | in_255(samples[2], white));
}

std::array<int, 3> Pixel::shown() const {
  const double cover = static_cast<double>(samples[3]) / white;
  std::array<int, 3> levels{};
  for (std::size_t at = 0; at < levels.size(); ++at) {
    levels[at] = in_255(samples[at], white);
    if (!is_opaque()) levels[at] = level_of(1 - cover + cover * light_of(levels[at]));
  }
  return levels;
}

int Pixel::lightness() const {
  const auto [red, green, blue, alpha] = samples;
  if (is_grey()) return in_255(red, white);
  const auto light = [&](int sample) { return light_of(in_255(sample, white)); };
  const double cover = static_cast<double>(alpha) / white;
  return level_of(1 - cover +
                  cover * (0.2126 * light(red) + 0.7152 * light(green) + 0.0722 * light(blue)));
}

Table table_of(const Image& image, Symbols& symbols, const Shader& shader) {
  const int tolerance = image.kind == "JPEG" ? kLossyTolerance : 0;
  const bool has_names = symbols.names_values();
  const auto level_in = [](const Pixel& pixel) -> double {
    if (pixel.is_clear()) return std::nan("");
    return pixel.is_grey() ? pixel.samples[0] : pixel.lightness();
  };
  const auto cell_for = [&](const Pixel& pixel, std::size_t count) {
    std::optional<char> named;
    if (has_names && !pixel.is_clear()) named = symbols.of_colour(pixel.colour(), tolerance);
    if (has_names && !named) named = symbols.of_value(level_in(pixel));
    return named ? *named : shader(pixel, count);
  };
  Table table{std::string(image.size(), kNumber), image.rows, image.cols,
              "from a " + std::string(image.kind) + " image"};
  const std::uint8_t* const bytes = image.samples.data();
  const std::size_t pitch = image.pixel_bytes();
  if (pitch == 1) {
    // Most maps are black and white, and need no count of their greys.
    std::uint8_t others = 0;
    for (const std::uint8_t level : image.samples)
      others |= static_cast<std::uint8_t>(level + 1) >> 1;
    std::array<std::size_t, 256> counts{};
    if (others == 0 && !has_names) {
      const auto cell_if_any = [&](int level) {
        const bool occurs = std::memchr(bytes, level, image.size()) != nullptr;
        return occurs ? cell_for({{level, level, level, image.white}, image.white}, 1) : '\0';
      };
      const char black = cell_if_any(0);
      const char white = cell_if_any(255);
      std::transform(bytes, bytes + image.size(), table.cells.data(),
                     [=](std::uint8_t level) { return level == 0 ? black : white; });
      return table;
    }
    for (const std::uint8_t level : image.samples) ++counts[level];
    std::array<char, 256> cells{};
    for (int level = 0; level <= image.white; ++level) {
      if (counts[level] > 0)
        cells[level] = cell_for({{level, level, level, image.white}, image.white}, counts[level]);
    }
    std::transform(bytes, bytes + image.size(), table.cells.data(),
                   [&](std::uint8_t level) { return cells[level]; });
  } else {
    // Most maps have few colours, each of which is then worked out once or twice.
    struct Known {
      std::uint64_t key = 0;
      std::size_t first = 0;
      std::size_t count = 0;
      char cell = '\0';
    };
    static_assert(std::endian::native == std::endian::little);
    std::array<Known, 256> known{};
    const auto report = [&](const Known& seen) {
      if (seen.count > 1) cell_for(pixel_at(image, seen.first), seen.count - 1);
    };
    char* const cells = table.cells.data();
    for (std::size_t index = 0, size = image.size(); index < size; ++index) {
      std::uint64_t key = 0;
      // One load, but for the last few pixels.
      if (index + 8 < size) {
        std::memcpy(&key, bytes + index * pitch, 8);
      } else {
        std::memcpy(&key, bytes + index * pitch, pitch);
      }
      key <<= 64 - 8 * pitch;
      Known& seen = known[(key ^ key >> 32) * 0x9E3779B97F4A7C15 >> 56];
      if (seen.key != key || seen.count == 0) {
        report(seen);
        seen = {key, index, 0, cell_for(pixel_at(image, index), 1)};
      }
      ++seen.count;
      cells[index] = seen.cell;
    }
    std::ranges::for_each(known, report);
  }
  if (has_names && is_one_of(kNumber, table.cells)) {
    table.numbers.resize(image.size());
    for (std::size_t index = 0; index < image.size(); ++index) {
      table.numbers[index] = level_in(pixel_at(image, index));
    }
  }
  return table;
}

Table read_image(std::string_view bytes, const MapOptions& options, Symbols& symbols) {
  const int threshold = options.threshold.value_or(kDefaultThreshold);
  if (threshold < 0 || threshold > 255) {
    throw InputError("the threshold must be 0 to 255, not " + std::to_string(threshold));
  }
  Image image = decode_image(bytes, !symbols.names_values(), wanted_image(options));
  require_one_image(options, image.images_in_file);
  turn_upright(image.orientation, image.samples, image.rows, image.cols, image.pixel_bytes());

  const char light = symbols.of_kind(Kind::open);
  const char dark = symbols.of_kind(Kind::wall);
  const char solid = symbols.of_kind(Kind::solid);
  bool has_unknown_grey = false;
  Census census;
  const Shader shader = [&](const Pixel& pixel, std::size_t count) {
    const int lightness = pixel.lightness();
    if (pixel.is_clear() ? image.has_voids : has_unknown_grey && lightness == kSavedUnknown) {
      return solid;
    }
    if (census.size() < kLargestCensus || census.contains(pixel)) census[pixel] += count;
    return lightness >= threshold ? light : dark;
  };
  Table table = table_of(image, symbols, shader);
  if (options.threshold) {
    if (census.empty()) {
      throw InputError(core::mention("values") + " names every pixel, so " +
                       core::mention("threshold") + " cannot apply");
    }
  } else if (is_saved_by_ros(census)) {
    has_unknown_grey = true;
    table = table_of(image, symbols, shader);
    table.layout += " of ROS, with its unknown space solid";
  } else {
    require_drawing(image, census, options, symbols);
  }
  table.blank = light;
  if (!census.empty()) table.layout += ", open from a lightness of " + std::to_string(threshold);
  return table;
}

}  // namespace gridroute::formats
