// The files of browser/, which the build embeds.
#pragma once

#include <string_view>

namespace gridroute::pictures {

[[nodiscard]] std::string_view page_style();
[[nodiscard]] std::string_view player_markup();
/// The modules, joined into one.
[[nodiscard]] std::string_view player_script();

}  // namespace gridroute::pictures
