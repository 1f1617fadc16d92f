#include <png.h>
#include <tiffio.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <functional>
#include <span>
#include <vector>

#include <gtest/gtest.h>
#include <gridroute/solve.hpp>

#include "formats/maps/read_map.hpp"
#include "formats/values.hpp"
#include "io/input.hpp"
#include "read_as.hpp"
#include "support/expectations.hpp"
#include "support/public_files.hpp"

namespace gridroute::testing {
namespace {

using namespace std::string_literals;

auto image_reader(int threshold = formats::kDefaultThreshold) {
  return [threshold](std::string_view bytes) {
    return sketch(
        formats::read_map(bytes, {.marks = formats::any_ends(), .threshold = threshold}).map.grid);
  };
}

/// One row of pixels.
template <typename Sample = std::uint8_t>
std::string png_of(png_uint_32 format, const std::vector<Sample>& samples) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.format = format;
  image.width = samples.size() / PNG_IMAGE_PIXEL_CHANNELS(format);
  image.height = 1;
  std::string bytes(1024, '\0');
  png_alloc_size_t size = bytes.size();
  EXPECT_TRUE(
      png_image_write_to_memory(&image, bytes.data(), &size, 0, samples.data(), 0, nullptr));
  bytes.resize(size);
  return bytes;
}

/// With one more chunk before the last.
std::string with_chunk(std::string png, const std::string& name_and_data) {
  const auto four_bytes = [](std::size_t number) {
    return std::string{char(number >> 24), char(number >> 16), char(number >> 8), char(number)};
  };
  const uLong sum =
      crc32(0, reinterpret_cast<const Bytef*>(name_and_data.data()), name_and_data.size());
  return png.insert(png.size() - 12,
                    four_bytes(name_and_data.size() - 4) + name_and_data + four_bytes(sum));
}

/// 32 x 32 pixels.
std::string pgm_of(const std::function<double(int row, int col)>& grey) {
  std::string bytes = "P5 32 32 255\n";
  for (int at = 0; at < 32 * 32; ++at) {
    bytes += static_cast<char>(std::lround(std::clamp(grey(at / 32, at % 32), 0.0, 255.0)));
  }
  return bytes;
}

constexpr std::string_view kThirdShade =
    "0:0 the image has pixels that are neither floor nor wall*";

TEST(Images, Png) {
  const std::string grey = png_of(PNG_FORMAT_GRAY, {255, 128, 127, 0});
  const auto resized = [&](const std::string& size) {
    return std::string(grey).replace(16, 8, size);
  };
  expect_outcomes(
      image_reader(),
      {{grey, "..##"},
       {png_of(PNG_FORMAT_RGB, {255, 255, 0, 0, 0, 255}), ".#"},
       {png_of(PNG_FORMAT_RGBA, {0, 0, 0, 0, 0, 0, 0, 255}), ".#"},
       {png_of<std::uint16_t>(PNG_FORMAT_LINEAR_Y, {65535, 0}), ".#"},
       {grey.substr(0, grey.size() - 20), "0:0 the PNG image is damaged*"},
       {grey.substr(0, 12), "0:0 the file does not start as a PNG*"},
       {resized("\0\0\x27\x10\0\0\x27\x10"s), "0:0 the file is too short for an image of 10000 x*"},
       {resized("\x7F\xFF\xFF\xFF\xFF\xFF\xFF\xFF"s), "limit: the image has*"}});
  expect_outcomes(image_reader(200), {{grey, ".###"}});
  expect_outcomes(image_reader(256), {{grey, "0:0 the threshold must be 0 to 255, not 256"}});
}

TEST(Images, Netpbm) {
  const std::string plain = "P2\n# a comment\n3 2\n15\n15 0 8\n7 15 15\n";
  expect_outcomes(image_reader(),
                  {{plain, ".#./#.."},
                   {"\xFF\xFE" + utf16(replaced(plain, '\n', "\r\n")), ".#./#.."},
                   {"P5 2 1 255\n\n\xFF", "#."},
                   {"P5 2 1 65535\n\xFF\xFF\x01\xFF", ".#"},
                   {"P1\n3 1\n010\n", ".#."},
                   {"P4\n3 2\n\x40\x80", ".#./#.."},
                   {"P3 2 1 255 255 255 0 0 0 255", ".#"},
                   {"P2 2 2 9\n1 2\n3\n", "4:1 the image ends before a pixel"},
                   {"P2 2 1 9\n1 10\n", "2:3 expected a pixel, a whole number from 0 to 9"},
                   {"P2 1 1 9\n1 1\n", "2:3 the image has more than the 1 x 1 pixels*"},
                   {"P2 0 1 9\n", "1:4 expected the width*"},
                   {"P5 9000 9000 255\nab", "0:0 the file is too short*"},
                   {"P5 99999999999999999999 9 255\n", "limit: the image has*"}});
}

TEST(Images, TwoTonesNeedNoFlagAndOthersAreRefused) {
  const std::string light_ink = png_of(PNG_FORMAT_GA, {0, 0, 255, 255, 9, 0});
  const std::string labels = png_of(PNG_FORMAT_GRAY, {0, 1, 0});
  expect_outcomes(
      read_as(),
      {{"P2 4 1 255 250 40 255 30", ".#.#"},
       {"P3 2 1 255 250 245 225 20 30 110", ".#"},
       {png_of(PNG_FORMAT_GA, {0, 0, 0, 255, 9, 0}), ".#."},
       {"P2 4 1 255 254 205 0 255", ".X#."},
       {"P2 3 1 255 255 205 0", kThirdShade},
       {"P2 3 1 255 255 100 0", kThirdShade},
       {"P2 2 1 255 140 120", kThirdShade},
       {"P3 4 1 1 1 1 1 0 0 0 1 0 0 0 1 0",
        "0:0 the image has pixels that are neither floor nor wall, first at 0,2; give "
        "MapOptions::values start=#00ff00 MapOptions::values goal=#ff0000 for marks*"},
       {labels, "0:0 all of the image is dark*"},
       {"P2 2 1 65535 0 255", "0:0 all of the image is dark*"},
       {"P3 2 1 255 0 0 0 128 0 0", "0:0 all of the image is dark*"},
       {"P2 3 1 255 255 240 230", "0:0 all of the image is light*"},
       {light_ink, "0:0 the clear pixels could be floor or no part of the map*"},
       {png_of(PNG_FORMAT_GA, {0, 0, 255, 255, 0, 255}), "0:0 the clear pixels could be*"}});
  expect_outcomes(read_as({}, {"wall=255"}), {{light_ink, ".#."}});
  expect_outcomes(read_as({}, {"solid=nan"}), {{light_ink, "X.X"}});
  expect_outcomes(read_as({}, {"cost=1.."}), {{light_ink, "0:0 the clear pixels could be*"}});
  expect_outcomes(read_as({}, {"open=0", "wall=1"}), {{labels, ".#."}});
  expect_outcomes(read_as({}, {"wall=1"}), {{labels, "0:0 the pixels that are not named are*"}});
  expect_outcomes(read_as({.threshold = 9}, {"open=0..1"}),
                  {{labels, "0:0 MapOptions::values names every pixel*"}});
}

TEST(Images, SoftEdgesAreNoThirdShade) {
  const auto wall = [](int row, int col) { return 150 * (std::abs(col - 12 - 0.23 * row) - 2); };
  const auto with = [&](double grey, int height, int width) {
    return pgm_of([=](int row, int col) {
      const bool is_inside = row >= 8 && row < 8 + height && std::abs(col - 14) <= width;
      return is_inside ? std::max(grey, width > 5 ? 0.0 : wall(row, col)) : wall(row, col);
    });
  };
  const std::string soft = pgm_of(wall);
  const auto read = read_as({.open_margin = true});
  EXPECT_EQ(read(soft), read_as({.threshold = 128, .open_margin = true})(soft));
  expect_outcomes(read,
                  {{with(205, 6, 4), kThirdShade},
                   {with(100, 6, 4), kThirdShade},
                   {with(150, 1, 9), kThirdShade},
                   {pgm_of([](int row, int col) { return 4.0 * (row + col); }), kThirdShade}});
}

TEST(Images, OneOfSeveralMustBeNamed) {
  const std::string still = png_of(PNG_FORMAT_GRAY, {255, 0});
  const std::string animated = with_chunk(still, "fcTL" + std::string(26, '\0'));
  const std::string frame = "!\xF9\4\0\0\0\0\0,\0\0\0\0\1\0\1\0\0\2\2\x44\1\0"s;
  const std::string gif = "GIF89a\1\0\1\0\x80\0\0\xFF\xFF\xFF\0\0\0"s + frame;
  const std::string sequence = "P5 2 1 255\n\xFF\0P1 1 2 1 0\n"s;
  constexpr std::string_view kRefusal = "0:0 the file has a second image (2 frames*";
  expect_outcomes(read_as(), {{animated, kRefusal},
                              {gif + ";", "."},
                              {gif + frame + ";", kRefusal},
                              {sequence, kRefusal}});
  expect_outcomes(read_as({.layers = {"1"}}), {{animated, ".#"},
                                               {gif + frame + ";", "."},
                                               {sequence, ".#"},
                                               {still, "0:0 the file has only one image*"}});
  expect_outcomes(
      read_as({.layers = {"2"}}),
      {{sequence, "#/."}, {animated, "0:0 MapOptions::layer can name only the first*"}});
  expect_outcomes(read_as({.layers = {"3"}}),
                  {{sequence, "0:0 MapOptions::layer must be from 1*"}});
}

TEST(Images, PngIsTurnedByItsExif) {
  const std::string png = png_of(PNG_FORMAT_GRAY, {255, 255, 0});
  expect_outcomes(read_as(),
                  {{with_chunk(png, "eXIfII*\0\10\0\0\0\1\0\x12\1\3\0\1\0\0\0\10\0\0\0"s), "#/./."},
                   {with_chunk(png, "eXIfMM\0*\0\0\0\10\0\1\1\x12\0\3\0\0\0\1\0\6\0\0"s), "././#"},
                   {with_chunk(png, "eXIfMM\0*\xFF\xFF\xFF\xFF"s), "..#"}});
}

/// The map whose YAML file ends in `settings`.
auto ros_reader(const std::string& settings, formats::MapOptions options = {}) {
  return [=](std::string_view image) mutable {
    options.read_file = [&](const std::string&) { return std::string(image); };
    return read_as(options)("image: a\nresolution: 1\norigin: [0, 0, 0]\n" + settings);
  };
}

TEST(Ros, CellsAreThoseOfNav2) {
  const std::string usual = "occupied_thresh: 0.65\nfree_thresh: 0.196\n";
  const std::string greys = "P2 6 1 255 254 206 205 90 89 0";
  expect_outcomes(ros_reader(usual), {{greys, "..XX##"},
                                      {"P2 3 1 65535 65278 52685 0", ".X#"},
                                      {"P3 4 1 1 1 1 0 0 1 0 1 0 0 0 1 1", ".X#X"},
                                      {png_of(PNG_FORMAT_GA, {255, 255, 255, 254, 0, 0}), ".XX"}});
  expect_outcomes(ros_reader(usual, {.open_unknown = true}), {{greys, "....##"}});
  for (const char* const yes : {"1", "2", "true", "True", "yes", "on"}) {
    expect_outcomes(ros_reader(usual + "negate: " + yes), {{"P2 3 1 255 0 100 205", ".X#"}});
  }
  expect_outcomes(ros_reader(usual + "negate: maybe"), {{greys, "6:9 negate must be 0 or 1"}});
  // Both thresholds are inclusive.
  expect_outcomes(ros_reader("occupied_thresh: 1\nfree_thresh: 0"),
                  {{"P2 3 1 255 255 9 0", ".X#"}});
  expect_outcomes(ros_reader(usual + "mode: raw\nnegate: 1"),
                  {{"P2 6 1 255 0 50 51 100 101 255", "..##XX"}});
}

TEST(Ros, NoRouteEntersUnknownOrLikelyOccupiedSpace) {
  const std::string saved = "occupied_thresh: 0.65\nfree_thresh: 0.25\n";
  const std::string scan = "P2 4 1 255 254 205 200 0";
  expect_outcomes(ros_reader(saved), {{scan, ".X.#"}});
  expect_outcomes(ros_reader(saved, {.open_unknown = true}), {{scan, "...#"}});
  expect_outcomes(ros_reader(saved + "mode: scale"), {{"P2 4 1 255 254 205 150 95", ".X.#"}});
  const std::string mask = "occupied_thresh: 1.0\nfree_thresh: 0.0\nmode: scale";
  const std::string speeds = "P2 5 1 255 254 205 127 120 0";
  expect_outcomes(ros_reader(mask), {{speeds, "...##"}});
  expect_outcomes(ros_reader(mask, {.open_unknown = false}), {{speeds, ".X.##"}});
}

/// Of 2 x 3 pixels.
struct TiffPage {
  std::vector<double> samples;
  int bits = 8;
  int format = SAMPLEFORMAT_UINT;
  /// Those that take one number.
  std::vector<std::pair<std::uint32_t, int>> tags{};
  std::vector<std::pair<std::uint32_t, std::string>> texts{};
};

/// One plane of one row, as libtiff takes it.
void pack_row(const TiffPage& page, std::span<const double> samples, std::uint8_t* row) {
  for (std::size_t at = 0; at < samples.size(); ++at) {
    std::uint64_t word = std::bit_cast<std::uint64_t>(samples[at]);
    if (page.format != SAMPLEFORMAT_IEEEFP) {
      word = std::llround(samples[at]);
    } else if (page.bits == 32) {
      word = std::bit_cast<std::uint32_t>(static_cast<float>(samples[at]));
    }
    if (page.bits < 8) row[0] |= word << (8 - page.bits * (at + 1));
    std::memcpy(row + at * page.bits / 8, &word, page.bits / 8);
  }
}

void write_page(TIFF* tiff, const TiffPage& page) {
  for (const auto& [code, text] : page.texts) {
    static std::string name = "extension";
    const TIFFFieldInfo field{code, -1, -1, TIFF_ASCII, FIELD_CUSTOM, 1, 0, name.data()};
    TIFFMergeFieldInfo(tiff, &field, 1);
    TIFFSetField(tiff, code, text.c_str());
  }
  const std::size_t in_row = page.samples.size() / 2;
  TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, 2);
  TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, 3);
  TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, static_cast<int>(in_row / 3));
  TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, page.bits);
  TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, page.format);
  TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  for (const auto& [code, value] : page.tags) {
    TIFFSetField(tiff, code, value);
    if (code != TIFFTAG_PHOTOMETRIC || value != PHOTOMETRIC_PALETTE) continue;
    std::array<std::uint16_t, 256> white_then_black{65535};
    TIFFSetField(tiff, TIFFTAG_COLORMAP, white_then_black.data(), white_then_black.data(),
                 white_then_black.data());
  }
  const bool is_tiled = TIFFIsTiled(tiff) != 0;
  const tmsize_t pitch = is_tiled ? TIFFTileRowSize(tiff) : TIFFScanlineSize(tiff);
  std::vector<std::uint8_t> block(is_tiled ? TIFFTileSize(tiff) : 2 * pitch);
  for (std::size_t row = 0; row < 2; ++row) {
    pack_row(page, std::span(page.samples).subspan(row * in_row, in_row), &block[row * pitch]);
    if (!is_tiled) TIFFWriteScanline(tiff, &block[row * pitch], row);
  }
  if (is_tiled) TIFFWriteEncodedTile(tiff, 0, block.data(), std::ssize(block));
  TIFFWriteDirectory(tiff);
}

std::string tiff_of(const std::vector<TiffPage>& pages, const char* mode = "w") {
  const std::string path = ::testing::TempDir() + "gridroute-" + std::to_string(getpid()) + ".tif";
  TIFF* const tiff = TIFFOpen(path.c_str(), mode);
  for (const TiffPage& page : pages) write_page(tiff, page);
  TIFFClose(tiff);
  std::string bytes(io::Input(path).bytes());
  std::filesystem::remove(path);
  return bytes;
}

constexpr std::uint32_t kGeoKeysTag = 34735;

TEST(Tiff, NumbersAreCostsAndCellsWithoutDataSolid) {
  const auto with_gap = [](double gap, int bits, int format, const std::string& no_data) {
    return TiffPage{{1, 20, gap, 3, 100, 2}, bits, format, {}, {{TIFFTAG_GDAL_NODATA, no_data}}};
  };
  TiffPage packed = with_gap(-9999.9, 32, SAMPLEFORMAT_IEEEFP, "-9999.9");
  packed.tags = {{TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE},
                 {TIFFTAG_PREDICTOR, PREDICTOR_FLOATINGPOINT},
                 {TIFFTAG_TILEWIDTH, 16},
                 {TIFFTAG_TILELENGTH, 16}};
  TiffPage strips = with_gap(-32768, 16, SAMPLEFORMAT_INT, "-32768");
  strips.tags = {{TIFFTAG_COMPRESSION, COMPRESSION_LZW},
                 {TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL},
                 {TIFFTAG_ROWSPERSTRIP, 1}};
  TiffPage scaled{{2, 40, 0, 6, 200, 4}, 16, SAMPLEFORMAT_UINT, {}, {{TIFFTAG_GDAL_NODATA, "0"}}};
  scaled.texts.emplace_back(TIFFTAG_GDAL_METADATA, R"(<Item sample="0" role="scale">0.5</Item>)");
  const TiffPage placed{{1, 20, 7, 3, 100, 2}, 8, SAMPLEFORMAT_UINT, {}, {{kGeoKeysTag, "keys"}}};
  const TiffPage mask{
      {1, 1, 0, 1, 1, 1}, 1, SAMPLEFORMAT_UINT, {{TIFFTAG_SUBFILETYPE, FILETYPE_MASK}}};
  const TiffPage overview{
      {9, 9, 9, 9, 9, 9}, 8, SAMPLEFORMAT_UINT, {{TIFFTAG_SUBFILETYPE, FILETYPE_REDUCEDIMAGE}}};
  TiffPage classes = placed;
  classes.tags = {{TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_PALETTE}};
  constexpr std::string_view kCosts = ".(20)X/3(100)2";
  expect_outcomes(
      read_as(),
      {{tiff_of({packed}), kCosts},
       {tiff_of({strips}, "wb8"), kCosts},
       {tiff_of({scaled}), kCosts},
       {tiff_of({with_gap(255, 8, SAMPLEFORMAT_UINT, "255")}), kCosts},
       {tiff_of({with_gap(std::nan(""), 64, SAMPLEFORMAT_IEEEFP, "nan")}), kCosts},
       {tiff_of({with_gap(-3.4028234e38, 32, SAMPLEFORMAT_IEEEFP, "-3.40282e+38")}), kCosts},
       {tiff_of({placed, overview, mask}), kCosts},
       {tiff_of({{{1, 1, 9, 1, 1, 1}, 8, SAMPLEFORMAT_UINT, {}, {{TIFFTAG_GDAL_NODATA, "9"}}}}),
        "..X/..."},
       {tiff_of({{{1, 1, 1, 1, 1, 1}, 32, SAMPLEFORMAT_IEEEFP}}), ".../..."},
       {tiff_of({classes}), "0:0 the raster has a palette, so 1 is a class*"},
       {tiff_of({{placed.samples}}), "0:0 all of the image is dark*"},
       {tiff_of({with_gap(1, 8, SAMPLEFORMAT_UINT, "low")}), "0:0 the value for no data, 'low'*"},
       {tiff_of({placed, packed}), "0:0 the file has a second image*"}});
  const TiffPage bands{{0, 1, 0, 20, 0, NAN, 0, 3, 0, 100, 0, 2}, 32, SAMPLEFORMAT_IEEEFP};
  expect_outcomes(read_as({.layers = {"2"}}),
                  {{tiff_of({bands}), kCosts}, {tiff_of({placed, mask, packed}), kCosts}});
  expect_outcomes(read_as({.threshold = 7}), {{tiff_of({placed}), "#../#.#"},
                                              {tiff_of({packed}), "0:0 the TIFF file holds*"}});
}

TEST(Tiff, PicturesAreReadAsViewersShowThem) {
  const auto page = [](std::vector<double> samples, int bits, int colours, int orientation = 1) {
    return tiff_of({{std::move(samples),
                     bits,
                     SAMPLEFORMAT_UINT,
                     {{TIFFTAG_PHOTOMETRIC, colours}, {TIFFTAG_ORIENTATION, orientation}}}});
  };
  const std::vector<double> ink{1, 1, 0, 0, 0, 0};
  std::vector<double> colours(18, 65535);
  std::fill_n(colours.begin(), 6, 0);
  int orientation = 0;
  for (const std::string_view shown : {"##./...", ".##/...", ".../.##", ".../##.", "#./#./..",
                                       ".#/.#/..", "../.#/.#", "../#./#."}) {
    ++orientation;
    expect_outcomes(read_as({.open_margin = true}),
                    {{page(ink, 1, PHOTOMETRIC_MINISWHITE, orientation), shown},
                     {page(ink, 8, PHOTOMETRIC_PALETTE, orientation), shown},
                     {page(colours, 16, PHOTOMETRIC_RGB, orientation), shown}});
  }
}

TEST(Tiff, FalseSizesAndDamageAreRefused) {
  const std::string whole = tiff_of({{{0, 255, 0, 255, 0, 255}}}, "wl");
  // The directory starts with the width and the height.
  const auto sized = [&](const std::string& side) {
    const std::size_t first = static_cast<unsigned char>(whole[4]) + 10;
    return std::string(whole).replace(first, 2, side).replace(first + 12, 2, side);
  };
  std::string many_strips =
      tiff_of({{{1, 2, 3, 4, 5, 6},
                32,
                SAMPLEFORMAT_INT,
                {{TIFFTAG_COMPRESSION, COMPRESSION_LZW}, {TIFFTAG_ROWSPERSTRIP, 1}}}},
              "wl");
  many_strips.replace(static_cast<unsigned char>(many_strips[4]) + 22, 2, "\xFF\xFF");
  expect_outcomes(read_as(), {{sized("\xFF\xFF"), "limit: the image has 65535 x 65535*"},
                              {sized("\1\x30"), "0:0 the file is too short*"},
                              {sized("\x14\0"s), "0:0 the TIFF image is damaged*"},
                              {many_strips, "0:0 the TIFF file lacks strips or tiles*"},
                              {whole.substr(0, 30), "0:0 the TIFF image is damaged*"}});
}

TEST(Images, PublicMazesAreSolvedBetweenTheSuggestedOpenings) {
  if (shared_folder().empty()) GTEST_SKIP() << "GRIDROUTE_SHARED_DIR is not set";
  const std::vector<std::string> paths = files_matching(shared_folder() + "/maps/png/*.png");
  ASSERT_FALSE(paths.empty());
  for (const std::string& path : paths) {
    const io::Input input(path);
    const std::string advice =
        outcome_of([&] { return formats::read_map(input.bytes()).description; });
    const std::size_t from = advice.find("Marks::from ");
    const std::size_t to = advice.find(" Marks::to ");
    ASSERT_NE(to, std::string::npos) << advice;
    const Marks marks{.from = formats::parse_cell(advice.substr(from + 12, to - from - 12)),
                      .to = {formats::parse_cell(advice.substr(to + 11))}};
    const Map map = formats::read_map(input.bytes(), {.marks = marks}).map;
    EXPECT_EQ(map.trip.start.row, 0) << path;
    EXPECT_EQ(map.trip.goals.at(0).row, map.grid.rows() - 1) << path;
    EXPECT_TRUE(least_cost(map).has_value()) << path;
  }
}

}  // namespace
}  // namespace gridroute::testing
