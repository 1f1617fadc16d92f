#include <nlohmann/json.hpp>

#include "text/json.hpp"

namespace gridroute::text {

std::string escaped_for_json(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace gridroute::text
