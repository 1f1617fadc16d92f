// TIFF is decoded by libtiff. A file holds either a picture, or numbers as a GIS writes them.
#include <tiffio.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <memory>

#include "core/options.hpp"
#include "formats/gis/geotiff.hpp"
#include "formats/maps/images/pixels.hpp"
#include "text/wording.hpp"

namespace gridroute::formats {

namespace {

constexpr std::size_t kMaxTiffDirectories = 4096;
/// Zstandard, which shrinks data the most, at its best.
constexpr std::int64_t kBestTiffRatio = 32768;
/// A false size looks like a sparse file, so only so much may be left out.
constexpr std::size_t kAbsentPixelsForByte = 512;

/// An open file, of which one directory is current: a page, an overview or a mask.
class TiffFile {
 public:
  explicit TiffFile(std::string_view bytes) : bytes_(bytes) {
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(
        TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
    if (!options) throw std::bad_alloc();
    const auto on_fault = [](TIFF*, void* self, const char*, const char* format, va_list values) {
      auto& fault = static_cast<TiffFile*>(self)->fault_;
      std::vsnprintf(fault.data(), fault.size(), format, values);
      return 1;
    };
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), on_fault, this);
    TIFFOpenOptionsSetWarningHandlerExtR(
        options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), most_bytes());
    const auto read = [](thandle_t self, void* to, tmsize_t size) {
      TiffFile& file = *static_cast<TiffFile*>(self);
      if (file.position_ >= file.bytes_.size()) return tmsize_t{0};
      const std::size_t taken = file.bytes_.copy(static_cast<char*>(to), size, file.position_);
      file.position_ += taken;
      return static_cast<tmsize_t>(taken);
    };
    const auto seek = [](thandle_t self, toff_t offset, int origin) {
      TiffFile& file = *static_cast<TiffFile*>(self);
      const toff_t base = origin == SEEK_END ? file.bytes_.size() : file.position_;
      return file.position_ = origin == SEEK_SET ? offset : base + offset;
    };
    tiff_.reset(TIFFClientOpenExt(
        "TIFF", "rm", this, read, [](thandle_t, void*, tmsize_t) { return tmsize_t{-1}; }, seek,
        [](thandle_t) { return 0; },
        [](thandle_t self) -> toff_t { return static_cast<TiffFile*>(self)->bytes_.size(); },
        nullptr, nullptr, options.get()));
    require(tiff_ != nullptr);
  }
  TiffFile(const TiffFile&) = delete;
  TiffFile& operator=(const TiffFile&) = delete;

  [[nodiscard]] TIFF* get() const { return tiff_.get(); }
  [[nodiscard]] std::size_t size() const { return bytes_.size(); }

  /// The most that any part of the file may unpack to.
  [[nodiscard]] std::int64_t most_bytes() const {
    return std::min(kBestTiffRatio * std::ssize(bytes_), 8 * kMaxImagePixels);
  }

  void require(bool has_worked) const {
    if (has_worked) return;
    throw InputError("the TIFF image is damaged, or of a rare kind: " +
                     text::printable(fault_[0] != '\0' ? fault_.data() : "no cause is known"));
  }

  /// A tag of one number, or else TIFF's default for it, or else `value`.
  template <typename Number = std::uint16_t>
  [[nodiscard]] Number tag(std::uint32_t code, Number value = 0) const {
    TIFFGetFieldDefaulted(get(), code, &value);
    return value;
  }

  /// A tag that is no part of TIFF itself, with as many bytes as it has values. How libtiff gives
  /// one depends on whether it has been told of it.
  [[nodiscard]] std::optional<std::string_view> extension(std::uint32_t code) const {
    const TIFFField* field = TIFFFindField(get(), code, TIFF_ANY);
    const char* data = nullptr;
    std::uint32_t count = 0;
    std::uint16_t short_count = 0;
    if (field == nullptr) return std::nullopt;
    if (TIFFFieldPassCount(field) == 0) {
      if (TIFFGetField(get(), code, &data) != 0 && data != nullptr) return data;
    } else if (TIFFFieldReadCount(field) == TIFF_VARIABLE2) {
      TIFFGetField(get(), code, &count, &data);
    } else {
      TIFFGetField(get(), code, &short_count, &data);
    }
    if (data == nullptr) return std::nullopt;
    const std::string_view bytes(data, count + short_count);
    return bytes.substr(0, bytes.find('\0'));
  }

  /// The numbers of such a tag, or none unless they have that type.
  template <typename Number>
  [[nodiscard]] std::vector<Number> list(std::uint32_t code, TIFFDataType type) const {
    const TIFFField* field = TIFFFindField(get(), code, type);
    if (field == nullptr || TIFFFieldPassCount(field) == 0) return {};
    const Number* data = nullptr;
    std::uint32_t count = 0;
    std::uint16_t short_count = 0;
    TIFFFieldReadCount(field) == TIFF_VARIABLE2 ? TIFFGetField(get(), code, &count, &data)
                                                : TIFFGetField(get(), code, &short_count, &data);
    return data == nullptr ? std::vector<Number>()
                           : std::vector<Number>(data, data + count + short_count);
  }

  /// Without samples.
  [[nodiscard]] Image sized() const {
    return sized_image(tag<std::uint32_t>(TIFFTAG_IMAGELENGTH),
                       tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH), 8 * most_bytes());
  }

  /// GDAL may leave out a strip or tile that has no data.
  [[nodiscard]] bool is_sparse(std::uint32_t block) const {
    int has_failed = 0;
    return TIFFGetStrileOffsetWithErr(get(), block, &has_failed) == 0 && has_failed == 0 &&
           TIFFGetStrileByteCount(get(), block) == 0;
  }

 private:
  std::string_view bytes_;
  toff_t position_ = 0;
  std::array<char, 200> fault_{};
  std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_{nullptr, TIFFClose};
};

/// How the current directory stores its samples.
struct TiffLayout {
  explicit TiffLayout(const TiffFile& file)
      : bits(file.tag(TIFFTAG_BITSPERSAMPLE)),
        format(file.tag(TIFFTAG_SAMPLEFORMAT)),
        samples(file.tag(TIFFTAG_SAMPLESPERPIXEL)),
        colours(file.tag<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK)) {
    std::uint16_t extras = 0;
    const std::uint16_t* kinds = nullptr;
    TIFFGetFieldDefaulted(file.get(), TIFFTAG_EXTRASAMPLES, &extras, &kinds);
    has_alpha = extras > 0 && samples > 1 && kinds[extras - 1] != EXTRASAMPLE_UNSPECIFIED;
  }

  [[nodiscard]] bool could_be_picture() const { return format == SAMPLEFORMAT_UINT && bits <= 16; }
  [[nodiscard]] bool is_grey() const { return colours <= PHOTOMETRIC_MINISBLACK; }
  /// Its samples are one image together, and not bands.
  [[nodiscard]] bool is_colour() const {
    return could_be_picture() && !is_grey() && colours != PHOTOMETRIC_PALETTE;
  }
  [[nodiscard]] int bands() const { return is_colour() ? 1 : samples - (has_alpha ? 1 : 0); }

  [[nodiscard]] double number_in(const std::uint8_t* row, std::size_t index) const {
    std::uint64_t word = 0;
    if (bits % 8 == 0) {
      static_assert(std::endian::native == std::endian::little);
      std::memcpy(&word, row + index * bits / 8, bits / 8);
    } else {
      for (std::size_t bit = index * bits; bit < (index + 1) * bits; ++bit) {
        word = word << 1 | (row[bit / 8] >> (7 - bit % 8) & 1);
      }
    }
    if (format == SAMPLEFORMAT_UINT) return static_cast<double>(word);
    if (format == SAMPLEFORMAT_INT) {
      return static_cast<double>(static_cast<std::int64_t>(word << (64 - bits)) >> (64 - bits));
    }
    return bits == 32 ? std::bit_cast<float>(static_cast<std::uint32_t>(word))
                      : std::bit_cast<double>(word);
  }

  int bits;
  int format;
  int samples;
  int colours;
  bool has_alpha = false;
};

[[noreturn]] void refuse_gaps() {
  throw InputError("the TIFF file lacks strips or tiles; if it is sparse, save it whole");
}

/// One sample of each pixel of the current directory, or `absent` where the file leaves them out.
template <typename Number>
std::vector<Number> read_band(const TiffFile& file, int band, Number absent = 0) {
  TIFF* const tiff = file.get();
  const TiffLayout layout(file);
  const bool is_whole = layout.format == SAMPLEFORMAT_UINT || layout.format == SAMPLEFORMAT_INT;
  if (layout.bits < 1 || !(is_whole || layout.format == SAMPLEFORMAT_IEEEFP) ||
      !(layout.bits == 32 || layout.bits == 64 || (is_whole && layout.bits <= 16))) {
    throw InputError("the TIFF image has a rare type of number; save it with floats of 32 bits");
  }
  const Image size = file.sized();
  const auto rows = static_cast<std::size_t>(size.rows);
  const auto cols = static_cast<std::size_t>(size.cols);
  const bool is_tiled = TIFFIsTiled(tiff) != 0;
  const std::size_t block_rows = std::min<std::size_t>(
      file.tag<std::uint32_t>(is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP), rows);
  const std::size_t block_cols = is_tiled ? file.tag<std::uint32_t>(TIFFTAG_TILEWIDTH) : cols;
  const tmsize_t row_bytes = is_tiled ? TIFFTileRowSize(tiff) : TIFFScanlineSize(tiff);
  const tmsize_t block_bytes = is_tiled ? TIFFTileSize(tiff) : TIFFStripSize(tiff);
  const bool is_planar = file.tag(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
  const std::size_t stride = is_planar ? 1 : layout.samples;
  // Subsampled colours have shorter rows.
  file.require(block_rows > 0 && block_cols > 0 &&
               8.0 * row_bytes >= 1.0 * block_cols * stride * layout.bits &&
               block_bytes >= 1.0 * block_rows * row_bytes);
  if (block_bytes > file.most_bytes() ||
      1.0 * block_bytes * std::ceil(1.0 * cols / block_cols) * std::floor(1.0 * rows / block_rows) >
          4.0 * file.most_bytes()) {
    throw InputError("the file is too short for the strips or tiles that it claims");
  }
  // Memory is touched only as blocks are decoded, so a false size costs nothing.
  const auto block = std::make_unique_for_overwrite<std::uint8_t[]>(block_bytes);
  std::vector<Number> numbers;
  numbers.reserve(rows * cols);
  const std::size_t most_absent_pixels =
      file.extension(TIFFTAG_GDAL_NODATA) ? kAbsentPixelsForByte * file.size() : 0;
  std::size_t absent_pixels = 0;
  for (std::size_t top = 0; top < rows; top += block_rows) {
    const std::size_t bottom = std::min(top + block_rows, rows);
    for (std::size_t left = 0; left < cols; left += block_cols) {
      const std::uint32_t nth =
          is_tiled ? TIFFComputeTile(tiff, left, top, 0, band) : TIFFComputeStrip(tiff, top, band);
      const bool is_absent = file.is_sparse(nth);
      absent_pixels += is_absent ? (bottom - top) * cols / ((cols - 1) / block_cols + 1) : 0;
      if (absent_pixels > most_absent_pixels) refuse_gaps();
      const auto decode = is_tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
      file.require(is_absent || decode(tiff, nth, block.get(), block_bytes) >=
                                    static_cast<tmsize_t>(bottom - top) * row_bytes);
      numbers.resize(bottom * cols, absent);
      for (std::size_t row = top; row < bottom && !is_absent; ++row) {
        for (std::size_t col = left; col < std::min(left + block_cols, cols); ++col) {
          numbers[row * cols + col] = static_cast<Number>(layout.number_in(
              &block[(row - top) * row_bytes], (col - left) * stride + (is_planar ? 0 : band)));
        }
      }
    }
  }
  return numbers;
}

[[noreturn]] void refuse_class(const std::string& value) {
  throw InputError("the raster has a palette, so " + value + " is a class and no cost; give " +
                   core::mention("values", "open=" + value) + " or " +
                   core::mention("values", "wall=" + value));
}

Pose pose_of(const TiffFile& file) {
  const auto scale = file.list<double>(kScaleTag, TIFF_DOUBLE);
  const auto ties = file.list<double>(kTiePointsTag, TIFF_DOUBLE);
  const auto matrix = file.list<double>(kTransformTag, TIFF_DOUBLE);
  if (scale.empty() && ties.empty() && matrix.empty()) return {};
  const auto crs =
      std::make_shared<Crs>(Crs{.keys = file.list<std::uint16_t>(kGeoKeysTag, TIFF_SHORT),
                                .numbers = file.list<double>(kGeoNumbersTag, TIFF_DOUBLE),
                                .words = std::string(file.extension(kGeoWordsTag).value_or(""))});
  const double inset = read_geo_keys(*crs) ? 0.5 : 0;
  const auto unsupported = [&](const char* fault) {
    crs->fault = std::string("it is ") + fault + " (gdalwarp mends that)";
    return Pose{.crs = crs};
  };
  Pose pose;
  if (scale.size() >= 2 && ties.size() >= 6) {
    pose = {scale[0], scale[1], ties[3] - ties[0] * scale[0], ties[4] + ties[1] * scale[1]};
  } else if (matrix.size() == 16) {
    if (matrix[1] != 0 || matrix[4] != 0) return unsupported("rotated or sheared");
    pose = {matrix[0], -matrix[5], matrix[3], matrix[7]};
  } else {
    return unsupported("placed by control points");
  }
  if (!(std::min(pose.width, pose.height) > 0 &&
        std::abs(pose.x) + std::abs(pose.y) + pose.width + pose.height < kMaxMeasure))
    return unsupported("not laid out with north up and east to the right");
  const Image size = file.sized();
  return {pose.width,
          pose.height,
          pose.x - inset * pose.width,
          pose.y + (inset - size.rows) * pose.height,
          0,
          size.rows,
          size.cols,
          crs};
}

/// One band of one page, or the whole of a page in colour.
class TiffImage {
 public:
  TiffImage(std::string_view bytes, std::size_t index) : file_(bytes) {
    for (std::size_t directories = 1;; ++directories) {
      const auto role = file_.tag<std::uint32_t>(TIFFTAG_SUBFILETYPE);
      if (role == FILETYPE_MASK && count_ > 0 && count_ == index_of_next_page_) {
        mask_ = TIFFCurrentDirOffset(file_.get());
      } else if (count_ == 0 || (role & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) == 0) {
        const auto bands = static_cast<std::size_t>(TiffLayout(file_).bands());
        if (count_ <= index) {
          page_ = TIFFCurrentDirOffset(file_.get());
          mask_ = 0;
          band_ = static_cast<int>(std::min(index - count_, bands - 1));
          index_of_next_page_ = count_ + bands;
        }
        count_ += bands;
      }
      if (TIFFLastDirectory(file_.get()) != 0) break;
      if (directories == kMaxTiffDirectories) {
        throw LimitError("a TIFF file has at most " + std::to_string(directories) + " pages");
      }
      file_.require(TIFFReadDirectory(file_.get()) != 0);
    }
    turn_to(page_);
  }

  [[nodiscard]] std::size_t images_in_file() const { return count_; }

  /// Whether the file shows that its samples are quantities or classes, and not shades.
  [[nodiscard]] bool holds_numbers(const MapOptions& options) const {
    const TiffLayout layout(file_);
    if (!layout.could_be_picture()) return true;
    return !layout.is_colour() && !options.threshold &&
           (options.holds_heights || is_georeferenced() || (layout.is_grey() && no_data()));
  }

  Table numbers(Symbols& symbols, bool are_heights) {
    const TiffLayout layout(file_);
    const Image size = file_.sized();
    Table table{.rows = size.rows,
                .cols = size.cols,
                .layout = "from a TIFF raster",
                .pose = pose_of(file_)};
    require_within_limits(table.rows, table.cols);
    const double scale = gdal_item("scale").value_or(1);
    const double offset = gdal_item("offset").value_or(0);
    const bool is_single = layout.format == SAMPLEFORMAT_IEEEFP && layout.bits == 32;
    if (is_single && scale == 1 && offset == 0) table.precision = Precision::float32;
    // Some programs write the least float with too few digits, or with one that is too large.
    constexpr double kLargestFloat = std::numeric_limits<float>::max();
    double absent = no_data().value_or(std::nan(""));
    if (is_single && std::abs(std::abs(absent) / kLargestFloat - 1) < 1e-5) {
      absent = std::copysign(kLargestFloat, absent);
    }
    if (is_single) absent = rounded_to(Precision::float32, absent);

    table.numbers = read_band<double>(file_, band_, absent);
    const std::vector<bool> masked = masked_pixels(layout.has_alpha);
    for (std::size_t at = 0; at < table.numbers.size(); ++at) {
      double& number = table.numbers[at];
      number = number == absent || masked[at] ? std::nan("") : number * scale + offset;
      if (layout.colours == PHOTOMETRIC_PALETTE && !are_heights && !std::isnan(number) &&
          !symbols.of_value(number)) {
        refuse_class(text::decimal(number));
      }
    }
    turn_upright(orientation(), table.numbers, table.rows, table.cols);
    table.cells.reserve(table.numbers.size());
    for (const double number : table.numbers) {
      const bool is_digit = number >= 0 && number <= 9 && number == std::floor(number);
      table.cells += is_digit ? static_cast<char>('0' + static_cast<int>(number)) : kNumber;
    }
    table.take_ones_as_costs();
    return table;
  }

  Image picture() {
    const TiffLayout layout(file_);
    if (!layout.could_be_picture()) throw InputError("the TIFF file holds numbers, and no picture");
    Image image = file_.sized();
    image.kind = file_.tag(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG ? "JPEG" : "TIFF";
    image.images_in_file = count_;
    image.orientation = orientation();
    image.has_voids = is_georeferenced() || no_data() || mask_ != 0;
    layout.is_grey() ? add_greys(layout, image) : add_colours(layout, image);
    return image;
  }

 private:
  void turn_to(std::uint64_t directory) {
    file_.require(TIFFSetSubDirectory(file_.get(), directory) != 0);
    // The programs that we build leave out its decoder; see cmake/no_jbig.cpp.
    if (file_.tag(TIFFTAG_COMPRESSION) == COMPRESSION_JBIG) {
      throw InputError("the TIFF compression JBIG is not supported; save the file with another");
    }
  }

  /// It has one of GeoTIFF's tags: a scale, tie points, a transformation or keys.
  [[nodiscard]] bool is_georeferenced() const {
    return std::ranges::any_of(std::array{kScaleTag, kTiePointsTag, kTransformTag, kGeoKeysTag},
                               [&](auto code) { return file_.extension(code).has_value(); });
  }

  /// No GIS heeds it.
  [[nodiscard]] int orientation() const {
    return is_georeferenced() ? 1 : file_.tag(TIFFTAG_ORIENTATION);
  }

  [[nodiscard]] std::optional<double> no_data() const {
    const std::string_view text = trim(file_.extension(TIFFTAG_GDAL_NODATA).value_or(""));
    const std::optional<double> number = real_number(text);
    if (number || text.empty()) return number;
    throw InputError("the value for no data, " + text::excerpt(text) + ", is no number");
  }

  /// From GDAL's lines such as <Item name="SCALE" sample="0" role="scale">0.1</Item>.
  [[nodiscard]] std::optional<double> gdal_item(const std::string& role) const {
    const std::string_view items = file_.extension(TIFFTAG_GDAL_METADATA).value_or("");
    const std::string head = "sample=\"" + std::to_string(band_) + "\" role=\"" + role + "\">";
    const std::size_t at = items.find(head);
    if (at == std::string_view::npos) return std::nullopt;
    const std::string_view rest = items.substr(at + head.size());
    return real_number(rest.substr(0, rest.find('<')));
  }

  /// Those that the page's mask leaves out, or with `by_alpha` its last band.
  std::vector<bool> masked_pixels(bool by_alpha) {
    std::vector<bool> masked(file_.sized().size());
    const auto add = [&](int band) {
      const std::vector<bool> shown = read_band<bool>(file_, band);
      if (shown.size() != masked.size()) throw InputError("the TIFF mask has another size");
      for (std::size_t at = 0; at < shown.size(); ++at) masked[at] = masked[at] || !shown[at];
    };
    if (by_alpha) add(TiffLayout(file_).samples - 1);
    if (mask_ != 0) {
      turn_to(mask_);
      add(0);
      turn_to(page_);
    }
    return masked;
  }

  void add_greys(const TiffLayout& layout, Image& image) {
    const std::optional<double> absent = no_data();
    const auto levels = read_band<std::uint16_t>(file_, band_);
    std::vector<std::uint16_t> alphas;
    if (layout.has_alpha) alphas = read_band<std::uint16_t>(file_, layout.samples - 1);
    const std::vector<bool> masked = masked_pixels(false);
    image.white = (1 << layout.bits) - 1;
    image.channels = layout.has_alpha || image.has_voids ? 2 : 1;
    image.samples.reserve(image.size() * image.pixel_bytes());
    const auto add = [&](int sample) {
      if (image.white > 255) image.samples.push_back(static_cast<std::uint8_t>(sample >> 8));
      image.samples.push_back(static_cast<std::uint8_t>(sample));
    };
    for (std::size_t at = 0; at < levels.size(); ++at) {
      add(layout.colours == PHOTOMETRIC_MINISWHITE ? image.white - levels[at] : levels[at]);
      if (image.channels == 1) continue;
      add(masked[at] || levels[at] == absent ? 0 : layout.has_alpha ? alphas[at] : image.white);
    }
  }

  void add_colours(const TiffLayout& layout, Image& image) {
    const auto blocks = TIFFIsTiled(file_.get()) != 0 ? TIFFNumberOfTiles : TIFFNumberOfStrips;
    for (std::uint32_t nth = 0; nth < blocks(file_.get()); ++nth) {
      if (file_.is_sparse(nth)) refuse_gaps();
    }
    const auto words = std::make_unique_for_overwrite<std::uint32_t[]>(image.size());
    // Asked for the orientation that the file has, libtiff turns nothing.
    file_.require(TIFFReadRGBAImageOriented(file_.get(), image.cols, image.rows, words.get(),
                                            file_.tag(TIFFTAG_ORIENTATION), 1) != 0);
    const std::optional<double> absent = no_data();
    std::vector<std::uint16_t> indices;
    if (absent && !layout.is_colour()) indices = read_band<std::uint16_t>(file_, 0);
    const std::vector<bool> masked = masked_pixels(false);
    image.channels = 4;
    image.samples.reserve(4 * image.size());
    for (std::size_t at = 0; at < image.size(); ++at) {
      const std::array colour{TIFFGetR(words[at]), TIFFGetG(words[at]), TIFFGetB(words[at])};
      const bool is_absent =
          indices.empty() ? std::ranges::all_of(colour, [&](auto level) { return level == absent; })
                          : indices[at] == absent;
      const std::uint32_t alpha = masked[at] || is_absent ? 0 : TIFFGetA(words[at]);
      // libtiff gives colours that are already multiplied by alpha.
      for (const std::uint32_t level : colour) {
        image.samples.push_back(alpha == 0 ? 0 : std::min(255U, (255 * level + alpha / 2) / alpha));
      }
      image.samples.push_back(alpha);
    }
  }

  TiffFile file_;
  /// Where the directories are in the file; 0 for none.
  std::uint64_t page_ = 0;
  std::uint64_t mask_ = 0;
  int band_ = 0;
  std::size_t count_ = 0;
  /// A mask that comes while `count_` is still this belongs to the page.
  std::size_t index_of_next_page_ = 0;
};

}  // namespace

Image decode_tiff(std::string_view bytes, std::size_t index) {
  return TiffImage(bytes, index).picture();
}

std::optional<Table> read_tiff_raster(std::string_view bytes, const MapOptions& options,
                                      Symbols& symbols) {
  TiffImage image(bytes, wanted_image(options));
  if (!image.holds_numbers(options)) return std::nullopt;
  require_one_image(options, image.images_in_file());
  if (options.threshold) {
    throw InputError("the TIFF file holds numbers, so " + core::mention("threshold") +
                     " cannot apply; " + core::mention("values") + " names ranges of them");
  }
  return image.numbers(symbols, options.holds_heights);
}

}  // namespace gridroute::formats
