// Pages that hold all they need, and may fetch nothing.
#pragma once

#include <string>
#include <string_view>

#include "render/sheet.hpp"

namespace gridroute::render {

/// A page with the sheet's heading, then the markup `body`, then the sheet's key and listings.
[[nodiscard]] std::string page_around(const Sheet& sheet, std::string_view body);

/// The sheet as a page without a script.
[[nodiscard]] std::string sheet_page(const Sheet& sheet);

}  // namespace gridroute::render
