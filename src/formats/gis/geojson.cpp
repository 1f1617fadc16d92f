#include "formats/gis/geojson.hpp"

#include "formats/lines.hpp"
#include "text/json.hpp"
#include "text/wording.hpp"

namespace gridroute::formats {
namespace {

using text::JsonObject;

/// What GeoJSON is in where it says nothing.
constexpr int kWgs84 = 4326;

std::string feature_of(const Route& route, const Pose& pose, bool is_nearest) {
  const Frame frame{Coordinates::map, pose};
  std::vector<Cell> cells = route.path;
  if (cells.size() == 1) cells.push_back(cells[0]);  // A line has two points at least.
  const std::string points =
      text::json_array(cells, [&](Cell cell) { return '[' + frame.text_of(cell) + ']'; });
  JsonObject properties;
  properties.number("cost", route.cost).integer("steps", std::ssize(route.path) - 1);
  if (is_nearest) properties.boolean("nearest", true);
  return JsonObject()
      .text("type", "Feature")
      .raw("properties", properties.close())
      .raw("geometry", JsonObject().text("type", "LineString").raw("coordinates", points).close())
      .close();
}

}  // namespace

bool is_geojson_name(std::string_view name) { return in_lower_case(name).ends_with(".geojson"); }

void require_fit_for_geojson(const Pose& pose) {
  pose.require_known("a route in GeoJSON");
  if (!pose.crs || pose.crs->unit == Crs::Unit::unstated || pose.crs->epsg != 0 ||
      !pose.crs->wkt.empty())
    return;
  throw InputError(
      "the raster's coordinate system has no EPSG code, so GeoJSON cannot name it; give it one "
      "that has, as with gdalwarp -t_srs");
}

std::string geojson_file(const Route* route, const Pose& pose, bool is_nearest) {
  require_fit_for_geojson(pose);
  JsonObject file;
  file.text("type", "FeatureCollection");
  const Crs crs = pose.crs ? *pose.crs : Crs{};
  const std::string name =
      crs.epsg != 0 ? "urn:ogc:def:crs:EPSG::" + std::to_string(crs.epsg) : crs.wkt;
  if (!name.empty() && crs.epsg != kWgs84)
    file.raw("crs", JsonObject()
                        .text("type", "name")
                        .raw("properties", JsonObject().text("name", name).close())
                        .close());
  return file.raw("features",
                  '[' + (route != nullptr ? feature_of(*route, pose, is_nearest) : "") + ']')
             .close() +
         '\n';
}

}  // namespace gridroute::formats
