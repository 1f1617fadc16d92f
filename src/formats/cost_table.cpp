#include "formats/cost_table.hpp"

#include <bit>
#include <cmath>

#include "formats/gis/geotiff.hpp"
#include "formats/lines.hpp"
#include "text/libraries.hpp"
#include "text/wording.hpp"

namespace gridroute::formats {
namespace {

std::string with_rows(std::string file, const CostTable& table, char separator,
                      std::string_view out_of_reach) {
  std::size_t col = 0;
  for (const double cost : table.costs) {
    if (std::isinf(cost)) {
      file += out_of_reach;
    } else {
      text::append_decimal(file, cost);
    }
    if (++col == table.cols) col = 0;
    file += col == 0 ? '\n' : separator;
  }
  return file;
}

std::string asc_file(const CostTable& table) {
  const Pose& pose = table.pose;
  const auto line = [](const char* key, double number) {
    return key + (' ' + text::decimal(number)) + '\n';
  };
  const bool is_square = std::abs(pose.width / pose.height - 1) < 1e-12;
  const std::size_t rows = table.costs.size() / table.cols;
  return with_rows(line("ncols", static_cast<double>(table.cols)) +
                       line("nrows", static_cast<double>(rows)) + line("xllcorner", pose.x) +
                       line("yllcorner", pose.y) +
                       (is_square ? line("cellsize", pose.width)
                                  : line("dx", pose.width) + line("dy", pose.height)) +
                       line("NODATA_value", kNoData),
                   table, ' ', text::decimal(kNoData));
}

/// NumPy's format 1.0: a matrix of little-endian float64.
std::string npy_file(const CostTable& table) {
  // The magic string, the version, and the length of the rest of the header: 118 bytes.
  constexpr std::string_view kPrefix("\x93NUMPY\x01\x00\x76\x00", 10);
  constexpr std::size_t kHeaderBytes = 128;
  static_assert(std::endian::native == std::endian::little);

  std::string file(kPrefix);
  file += "{'descr': '<f8', 'fortran_order': False, 'shape': (" +
          std::to_string(table.costs.size() / table.cols) + ", " + std::to_string(table.cols) +
          "), }";
  file.resize(kHeaderBytes - 1, ' ');
  file += '\n';
  file.append(reinterpret_cast<const char*>(table.costs.data()), table.costs.size_bytes());
  return file;
}

}  // namespace

std::optional<TableFormat> table_format_of(std::string_view name) {
  using enum TableFormat;
  for (const auto& [ending, format] :
       {std::pair{".csv", csv}, {".npy", npy}, {".asc", asc}, {".tif", tif}, {".tiff", tif}}) {
    if (in_lower_case(name).ends_with(ending)) return format;
  }
  return std::nullopt;
}

void require_fit_for(TableFormat format, const Pose& pose) {
  if (format < TableFormat::asc) return;
  if (pose.crs) pose.require_known("a field for a GIS");
  if (pose.yaw != 0)
    throw InputError(
        "the map is rotated, which a field for a GIS cannot say; save it as .csv or .npy");
}

std::string table_file(const CostTable& table, TableFormat format) {
  require_fit_for(format, table.pose);
  if (format == TableFormat::csv) return with_rows("", table, ',', "inf");
  if (format == TableFormat::npy) return npy_file(table);
  if (format == TableFormat::asc) return asc_file(table);
  if constexpr (libraries::tiff.is_found) return geotiff_file(table);
  libraries::tiff.refuse("a GeoTIFF");
}

}  // namespace gridroute::formats
