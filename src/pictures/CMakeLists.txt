# Joins files of page/browser/ into a variable. After an edit, the next build embeds them again.
function(gridroute_read_page variable)
  set(joined "")
  foreach(name IN LISTS ARGN)
    file(READ page/browser/${name} text)
    string(APPEND joined "${text}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/browser/${name})
  endforeach()
  set(${variable} "${joined}" PARENT_SCOPE)
endfunction()

gridroute_read_page(page_style page.css player.css)
gridroute_read_page(player_markup player.html)
# Each module follows those that it imports, so without its imports the whole is one module.
gridroute_read_page(player_script
  dom.js plane.js model.js camera.js symbols.js painter.js route_painter.js views.js readout.js
  transport.js player.js main.js)
string(REGEX REPLACE "\nimport [^;]*;" "" player_script "${player_script}")
string(REPLACE "\nexport " "\n" player_script "${player_script}")
configure_file(page/page_sources.cpp.in page_sources.cpp @ONLY)

gridroute_add_part(pictures
  drawing/map_drawing.cpp
  drawing/drawing.cpp
  drawing/font.cpp
  drawing/key.cpp
  drawing/lanes.cpp
  drawing/numbers.cpp
  drawing/passages.cpp
  drawing/route_line.cpp
  drawing/sheet.cpp
  drawing/symbols.cpp
  page/html.cpp
  page/map_json.cpp
  page/mode_text.cpp
  page/plane.cpp
  page/player.cpp
  page/replay.cpp
  picture.cpp
  scene/captions.cpp
  scene/journey.cpp
  scene/marks.cpp
  scene/mosaic.cpp
  scene/palette.cpp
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
  terminal/terminal_printer.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/page_sources.cpp)
target_link_libraries(gridroute_pictures PUBLIC gridroute_core gridroute_text)
gridroute_add_optional(gridroute_pictures NEEDS png SOURCES still/png.cpp)
