#include "formats/gis/geotiff.hpp"

#include <tiffio.h>

#include <algorithm>
#include <array>
#include <memory>
#include <new>
#include <vector>

#include "text/wording.hpp"

namespace gridroute::formats {
namespace {

struct Sink {
  std::string bytes{};
  toff_t position = 0;
  bool is_full = false;

  static tmsize_t write(thandle_t self, void* from, tmsize_t size) noexcept {
    Sink& sink = *static_cast<Sink*>(self);
    // No exception may pass through libtiff, so all the room was reserved.
    sink.is_full |= sink.position + size > sink.bytes.capacity();
    if (sink.is_full) return -1;
    if (sink.position > sink.bytes.size()) sink.bytes.resize(sink.position);
    sink.bytes.replace(sink.position, size, static_cast<const char*>(from), size);
    sink.position += size;
    return size;
  }
  static tmsize_t read(thandle_t /*self*/, void* /*to*/, tmsize_t /*size*/) noexcept { return 0; }
  static toff_t size(thandle_t self) noexcept { return static_cast<Sink*>(self)->bytes.size(); }
  static toff_t seek(thandle_t self, toff_t offset, int origin) noexcept {
    toff_t& position = static_cast<Sink*>(self)->position;
    return position = offset + (origin == SEEK_SET   ? 0
                                : origin == SEEK_END ? size(self)
                                                     : position);
  }
};

/// libtiff must be told of a tag before it will write it.
void add_tag(TIFF* tiff, std::uint32_t tag, TIFFDataType type, const void* values,
             std::size_t count) {
  if (count == 0) return;
  static std::array<char, 1> no_name{};
  const TIFFFieldInfo info{tag, TIFF_VARIABLE2, TIFF_VARIABLE2, type, FIELD_CUSTOM, 1,
                           1,   no_name.data()};
  if (TIFFFindField(tiff, tag, TIFF_ANY) == nullptr) TIFFMergeFieldInfo(tiff, &info, 1);
  const bool is_counted = TIFFFieldPassCount(TIFFFindField(tiff, tag, TIFF_ANY)) != 0;
  is_counted ? TIFFSetField(tiff, tag, static_cast<std::uint32_t>(count), values)
             : TIFFSetField(tiff, tag, values);
}

void add_frame(TIFF* tiff, const Pose& pose, const Crs& crs) {
  const std::array scale{pose.width, pose.height, 0.0};
  const std::array corner{0.0, 0.0, 0.0, pose.x, pose.y + pose.rows * pose.height, 0.0};
  add_tag(tiff, kScaleTag, TIFF_DOUBLE, scale.data(), scale.size());
  add_tag(tiff, kTiePointsTag, TIFF_DOUBLE, corner.data(), corner.size());
  add_tag(tiff, kGeoKeysTag, TIFF_SHORT, crs.keys.data(), crs.keys.size());
  add_tag(tiff, kGeoNumbersTag, TIFF_DOUBLE, crs.numbers.data(), crs.numbers.size());
  add_tag(tiff, kGeoWordsTag, TIFF_ASCII, crs.words.c_str(),
          crs.words.empty() ? 0 : crs.words.size() + 1);
}

}  // namespace

std::string geotiff_file(const CostTable& table) {
  const auto rows = static_cast<std::uint32_t>(table.costs.size() / table.cols);
  const Crs crs = with_geo_keys(table.pose.crs ? *table.pose.crs : Crs{});
  Sink sink;
  sink.bytes.reserve(table.costs.size_bytes() + std::size_t{16} * rows +
                     8 * (crs.keys.size() + crs.numbers.size()) + crs.words.size() + 4096);
  std::unique_ptr<TIFF, decltype(&TIFFClose)> file(
      TIFFClientOpen(
          "TIFF", sink.bytes.capacity() > UINT32_MAX ? "w8" : "w", &sink, Sink::read, Sink::write,
          Sink::seek, [](thandle_t) { return 0; }, Sink::size, nullptr, nullptr),
      TIFFClose);
  TIFF* const tiff = file.get();
  if (tiff == nullptr) throw std::bad_alloc();
  TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, static_cast<std::uint32_t>(table.cols));
  TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, rows);
  TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 64);
  TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP);
  TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, TIFFDefaultStripSize(tiff, 0));
  const std::string no_data = text::decimal(kNoData);
  add_tag(tiff, TIFFTAG_GDAL_NODATA, TIFF_ASCII, no_data.c_str(), no_data.size() + 1);
  if (table.pose.rows != 0) add_frame(tiff, table.pose, crs);

  std::vector<double> line(table.cols);
  for (std::uint32_t row = 0; row < rows; ++row) {
    std::ranges::replace_copy(table.costs.subspan(row * table.cols, table.cols), line.begin(),
                              kInfinity, kNoData);
    if (TIFFWriteScanline(tiff, line.data(), row, 0) != 1) throw std::bad_alloc();
  }
  if (TIFFFlush(tiff) != 1 || sink.is_full) throw std::bad_alloc();
  file.reset();
  return std::move(sink.bytes);
}

}  // namespace gridroute::formats
