gridroute_read(style page/browser/page.css page/browser/player.css)
gridroute_read(markup page/browser/player.html)
# Each module follows those that it imports, so without its imports the whole is one module.
set(modules dom.js plane.js geometry.js clock.js model.js camera.js symbols.js painter.js
            route_painter.js views.js readout.js transport.js player.js main.js)
list(TRANSFORM modules PREPEND page/browser/)
gridroute_read(script ${modules})
string(REGEX REPLACE "\nimport [^;]*;" "" script "${script}")
# The comments would take it past the longest string that a compiler must accept.
string(REGEX REPLACE "/\\*\\*[^*]*\\*+([^/*][^*]*\\*+)*/" "" script "${script}")
string(REPLACE "\nexport " "\n" script "${script}")
file(CONFIGURE OUTPUT include/embedded/page.hpp @ONLY CONTENT [[#pragma once
inline constexpr const char* kPageStyle = R"embedded(@style@)embedded";
inline constexpr const char* kPlayerMarkup = R"embedded(@markup@)embedded";
inline constexpr const char* kPlayerScript = R"embedded(@script@)embedded";
]])

gridroute_add_part(pictures
  drawing/map_drawing.cpp
  drawing/drawing.cpp
  drawing/font.cpp
  drawing/key.cpp
  drawing/lanes.cpp
  drawing/numbers.cpp
  drawing/passages.cpp
  drawing/profile.cpp
  drawing/route_line.cpp
  drawing/sheet.cpp
  drawing/symbols.cpp
  page/html.cpp
  page/map_json.cpp
  page/mode_text.cpp
  page/moving_json.cpp
  page/plane.cpp
  page/player.cpp
  page/replay.cpp
  picture.cpp
  scene/captions.cpp
  scene/journey.cpp
  scene/marks.cpp
  scene/mosaic.cpp
  scene/palette.cpp
  scene/relief.cpp
  scene/scale.cpp
  scene/sides.cpp
  scene/tints.cpp
  still/raster.cpp
  still/svg.cpp
  strings.cpp
  terminal/fences.cpp
  terminal/ground.cpp
  terminal/mark_text.cpp
  terminal/terminal.cpp
  terminal/terminal_printer.cpp)
target_link_libraries(gridroute_pictures PUBLIC gridroute_core gridroute_text)
gridroute_add_optional(gridroute_pictures NEEDS png SOURCES still/png.cpp)
