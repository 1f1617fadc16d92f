#include <yaml-cpp/binary.h>

#include "formats/maps/tiled/document.hpp"

namespace gridroute::formats::tiled {

Bytes from_base64(const std::string& text) { return YAML::DecodeBase64(text); }

}  // namespace gridroute::formats::tiled
