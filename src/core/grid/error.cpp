#include <gridroute/error.hpp>

namespace gridroute {
namespace {

std::string place_prefix(Place place) {
  if (place.line == 0) return "";
  std::string text = "line " + std::to_string(place.line);
  if (place.column != 0) text += ", column " + std::to_string(place.column);
  return text + ": ";
}

}  // namespace

InputError::InputError(const std::string& cause, Place place)
    : Error(place_prefix(place) + cause),
      place_(place),
      cause_offset_(place_prefix(place).size()) {}

}  // namespace gridroute
