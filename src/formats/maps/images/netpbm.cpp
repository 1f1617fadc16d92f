// PBM, PGM and PPM, as text and in binary. The image libraries read only some of the six.
#include <algorithm>
#include <limits>

#include "formats/lines.hpp"
#include "formats/maps/images/image.hpp"
#include "text/wording.hpp"

namespace gridroute::formats {
namespace {

class NetpbmScanner {
 public:
  /// `rest` is the end of `bytes`, from the start of an image.
  NetpbmScanner(std::string_view bytes, std::string_view rest)
      : bytes_(bytes), rest_(rest.substr(2)), kind_(rest[1] - '1') {}

  /// After read(), the images that follow.
  [[nodiscard]] std::string_view rest() const { return rest_; }

  Image read() {
    const std::int64_t cols = number("the width", 1, kUnbounded);
    const std::int64_t rows = number("the height", 1, kUnbounded);
    if (!is_bitmap()) white_ = number("the largest grey value", 1, 65535);
    if (is_binary()) end_header();
    const std::int64_t pixels_in_byte = is_bitmap() && is_binary() ? 8 : 1;
    Image image = sized_image(rows, cols, pixels_in_byte * std::ssize(rest_));
    image.kind = is_bitmap() ? "PBM" : kind_ % 3 == 1 ? "PGM" : "PPM";
    image.channels = kind_ % 3 == 2 ? 3 : 1;
    image.white = static_cast<int>(white_);
    if (is_binary() && !is_bitmap()) {
      take_raster(image);
    } else {
      for (std::int64_t index = 0; index < rows * cols * image.channels; ++index) {
        const std::int64_t sample =
            is_bitmap() ? 1 - ink(index % cols) : number("a pixel", 0, white_);
        if (white_ > 255) image.samples.push_back(static_cast<std::uint8_t>(sample >> 8));
        image.samples.push_back(static_cast<std::uint8_t>(sample));
      }
    }
    if (!is_binary()) skip_comments();
    while (!rest_.empty() && is_space(rest_[0])) rest_.remove_prefix(1);
    if (!rest_.empty() && !is_netpbm(rest_)) {
      fail("the image has more than the " + text::size_text(rows, cols) + " pixels of its header");
    }
    return image;
  }

 private:
  static constexpr std::int64_t kUnbounded = std::numeric_limits<std::int64_t>::max();

  [[nodiscard]] bool is_bitmap() const { return kind_ % 3 == 0; }
  [[nodiscard]] bool is_binary() const { return kind_ >= 3; }

  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError(cause, in_raster_ ? Place{} : place_in(bytes_, rest_.data()));
  }

  void skip_comments() {
    while (!rest_.empty() && (is_space(rest_[0]) || rest_[0] == '#')) {
      rest_.remove_prefix(rest_[0] == '#' ? std::min(rest_.find_first_of("\r\n"), rest_.size())
                                          : 1);
    }
  }

  /// One white-space character divides the header from binary pixels.
  void end_header() {
    if (rest_.empty() || !is_space(rest_[0])) fail("expected a line end before the pixels");
    rest_.remove_prefix(1);
    in_raster_ = true;
  }

  std::int64_t number(std::string_view what, std::int64_t least, std::int64_t most,
                      std::size_t max_digits = std::string_view::npos) {
    skip_comments();
    if (rest_.empty()) fail("the image ends before " + std::string(what));
    const std::string_view head = rest_.substr(0, max_digits);
    const auto size = std::find_if_not(head.begin(), head.end(), is_digit) - head.begin();
    const auto value = whole_number(head.substr(0, size));
    if (!value || *value < least || *value > most) {
      fail("expected " + std::string(what) + ", a whole number from " + std::to_string(least) +
           (most == kUnbounded ? " up" : " to " + std::to_string(most)));
    }
    rest_.remove_prefix(size);
    return *value;
  }

  std::string_view take_bytes(std::size_t size) {
    if (rest_.size() < size) fail("the image ends before its last pixel");
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  void take_raster(Image& image) {
    const std::string_view raster = take_bytes(image.size() * image.pixel_bytes());
    image.samples.assign(raster.begin(), raster.end());
    if (white_ == 255 || white_ == 65535) return;
    for (std::size_t index = 0; index < image.size() * image.channels; ++index) {
      if (image.sample(index) > white_)
        fail("a pixel is above the largest grey value of the header");
    }
  }

  std::int64_t ink(std::int64_t col) {
    if (!is_binary()) return number("a pixel", 0, 1, 1);
    if (col % 8 == 0) bits_ = static_cast<unsigned char>(take_bytes(1)[0]);
    return bits_ >> (7 - col % 8) & 1;
  }

  std::string_view bytes_;
  std::string_view rest_;
  /// 0 to 5, for P1 to P6: bitmap, grey and colour as text, then the same in binary.
  int kind_;
  std::int64_t white_ = 1;
  std::int64_t bits_ = 0;
  bool in_raster_ = false;
};

}  // namespace

bool is_netpbm(std::string_view bytes) {
  if (bytes.size() < 4 || bytes[0] != 'P' || bytes[1] < '1' || bytes[1] > '6') return false;
  const auto* const next = std::find_if_not(bytes.data() + 2, end_of(bytes), is_space);
  return is_space(bytes[2]) && next != end_of(bytes) && (is_digit(*next) || *next == '#');
}

Image decode_netpbm(std::string_view bytes, std::size_t index) {
  Image wanted;
  std::size_t count = 0;
  for (std::string_view rest = bytes; !rest.empty(); ++count) {
    NetpbmScanner scanner(bytes, rest);
    Image image = scanner.read();
    if (count <= index) wanted = std::move(image);
    rest = scanner.rest();
  }
  wanted.images_in_file = count;
  return wanted;
}

}  // namespace gridroute::formats
