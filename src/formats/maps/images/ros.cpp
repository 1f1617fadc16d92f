// The occupancy maps of ROS: a YAML file that names an image, and says how to read it and where it
// lies. The meanings are those of Nav2's map server.
#include <cmath>

#include <yaml-cpp/yaml.h>

#include "formats/maps/images/pixels.hpp"
#include "text/wording.hpp"

namespace gridroute::formats {

namespace {

/// In percent. A cell above it is more likely taken than free, so no route enters it.
constexpr int kEvenOdds = 50;

/// From 0 to 255, by Rec. 601, as GraphicsMagick gives it to Nav2.
int grey_of(const Pixel& pixel) {
  const auto [red, green, blue, alpha] = pixel.samples;
  return static_cast<int>(
      std::lround((0.299 * red + 0.587 * green + 0.114 * blue) * 255 / pixel.white));
}

Place place_of(const YAML::Mark& mark) {
  if (mark.is_null()) return {1, 1};
  return {static_cast<std::size_t>(mark.line) + 1, static_cast<std::size_t>(mark.column) + 1};
}

class RosSettings {
 public:
  explicit RosSettings(std::string_view text) {
    if (text.size() > kMaxYamlBytes) {
      throw LimitError("a ROS map's YAML file has at most " + std::to_string(kMaxYamlBytes) +
                       " bytes");
    }
    try {
      root_ = YAML::Load(std::string(text));
    } catch (const YAML::Exception& error) {
      throw InputError("the YAML is not valid: " + text::printable(error.msg),
                       place_of(error.mark));
    }
    if (!root_.IsMap())
      throw InputError("a ROS map's YAML file has lines such as 'image: map.pgm'", {1, 1});
  }

  [[nodiscard]] bool has(const std::string& key) const { return root_[key].IsDefined(); }

  [[nodiscard]] std::string word(const std::string& key) const {
    const YAML::Node node = required(key);
    if (!node.IsScalar() || node.Scalar().empty()) refuse(key, "needs one value");
    return node.Scalar();
  }

  [[nodiscard]] double number(const std::string& key, double least, double most,
                              std::string_view wanted) const {
    const double value = real_number(word(key)).value_or(least - 1);
    if (!(value >= least && value <= most)) refuse(key, "must be " + std::string(wanted));
    return value;
  }

  [[nodiscard]] bool is_on(const std::string& key) const {
    if (const auto number = whole_number(word(key))) return *number != 0;
    bool value = false;
    if (!YAML::convert<bool>::decode(root_[key], value)) refuse(key, "must be 0 or 1");
    return value;
  }

  [[nodiscard]] Pose pose() const {
    const YAML::Node origin = required("origin");
    std::array<double, 3> parts{};
    for (std::size_t at = 0; at < parts.size(); ++at) {
      const bool is_there =
          origin.IsSequence() && origin.size() == parts.size() && origin[at].IsScalar();
      parts[at] = is_there ? real_number(origin[at].Scalar()).value_or(kInfinity) : kInfinity;
      if (!(std::abs(parts[at]) < 1e12)) refuse("origin", "must be three numbers: x, y and yaw");
    }
    const double side = number("resolution", 1e-5, 1e6, "a cell's side in metres");
    return {side, side, parts[0], parts[1], parts[2]};
  }

  [[noreturn]] void refuse(const std::string& key, const Message& cause) const {
    throw InputError(key + " " + cause, place_of(root_[key].Mark()));
  }

 private:
  [[nodiscard]] YAML::Node required(const std::string& key) const {
    if (!has(key)) throw InputError("a ROS map needs a line for " + key, {1, 1});
    return root_[key];
  }

  YAML::Node root_;
};

Image image_named_in(const RosSettings& settings, const MapOptions& options) {
  const std::string name = settings.word("image");
  if (!options.read_file) settings.refuse("image", "names a file, and none can be read here");
  const std::string bytes = options.read_file(name);
  try {
    return decode_image(bytes, false);
  } catch (const InputError& error) {
    settings.refuse("image", text::excerpt(name) + ": " + error.full_message());
  }
}

}  // namespace

Table read_ros_map(std::string_view text, const MapOptions& options, Symbols& symbols) {
  const RosSettings settings(text);
  Pose pose = settings.pose();
  const double occupied_thresh = settings.number("occupied_thresh", 0, 1, "from 0 to 1");
  // Nav2 compares in single precision, which decides a grey that lies on a threshold.
  const auto occupied = static_cast<float>(occupied_thresh);
  const auto free = static_cast<float>(
      settings.number("free_thresh", 0, occupied_thresh, "from 0 to occupied_thresh"));
  const bool negates = settings.has("negate") && settings.is_on("negate");
  const std::string mode = settings.has("mode") ? in_lower_case(settings.word("mode")) : "trinary";
  const bool is_raw = mode == "raw";
  const bool is_scale = mode == "scale";
  if (!is_raw && !is_scale && mode != "trinary")
    settings.refuse("mode", "must be trinary, scale or raw");
  const Image image = image_named_in(settings, options);
  pose.rows = image.rows;
  pose.cols = image.cols;

  const char open = symbols.of_kind(Kind::open);
  const char wall = symbols.of_kind(Kind::wall);
  const char unknown =
      symbols.of_kind(options.open_unknown.value_or(false) ? Kind::open : Kind::solid);
  const int noise = image.kind == "JPEG" ? 12 : 0;
  Table table = table_of(image, symbols, [&](const Pixel& pixel, std::size_t) {
    const int grey = grey_of(pixel);
    if (!pixel.is_opaque() || (is_raw && grey > 100)) return unknown;
    if (is_raw) return grey > kEvenOdds ? wall : open;
    const float shade = static_cast<float>(grey) / 255;
    const float occupancy = negates ? shade : 1 - shade;
    long percent = 0;
    if (occupancy > free) {
      if (occupancy >= occupied) return wall;
      if (!is_scale) return unknown;
      percent = std::lround((occupancy - free) / (occupied - free) * 100);
    }
    // For years the savers wrote a free_thresh beside this grey that loads it as free.
    const bool is_saved_unknown = !negates && std::abs(grey - kSavedUnknown) <= noise;
    if (is_saved_unknown && (percent == 0 || options.open_unknown)) return unknown;
    return percent > kEvenOdds ? wall : open;
  });
  table.layout = "from a ROS map, " + text::decimal(pose.width) + " m each";
  table.pose = pose;
  return table;
}

}  // namespace gridroute::formats
