// The files of page/, which the build embeds.
#pragma once

#include <string_view>

namespace gridroute::render {

[[nodiscard]] std::string_view page_style();
[[nodiscard]] std::string_view player_markup();
/// The modules, joined into one.
[[nodiscard]] std::string_view player_script();

}  // namespace gridroute::render
