find_package(PNG REQUIRED)

# Joins files of page/ into a variable. Editing one of them makes the next build embed it again.
function(gridroute_read_page variable)
  set(joined "")
  foreach(name IN LISTS ARGN)
    file(READ page/${name} text)
    string(APPEND joined "${text}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/${name})
  endforeach()
  set(${variable} "${joined}" PARENT_SCOPE)
endfunction()

gridroute_read_page(page_style page.css player.css)
gridroute_read_page(player_markup player.html)
# Each module follows those that it imports, so without its imports the whole is one module.
gridroute_read_page(player_script
  dom.js model.js camera.js symbols.js painter.js route_painter.js views.js readout.js
  transport.js main.js)
string(REGEX REPLACE "\nimport [^;]*;" "" player_script "${player_script}")
string(REPLACE "\nexport " "\n" player_script "${player_script}")
configure_file(page_sources.cpp.in page_sources.cpp @ONLY)

add_library(gridroute_render STATIC
  board.cpp captions.cpp drawing.cpp font.cpp html.cpp lanes.cpp marks.cpp mode_text.cpp mosaic.cpp picture.cpp
  player.cpp png.cpp raster.cpp replay.cpp route_line.cpp sheet.cpp svg.cpp symbols.cpp
  terminal.cpp terminal_printer.cpp terminal_style.cpp text.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/page_sources.cpp)
gridroute_configure(gridroute_render)
target_link_libraries(gridroute_render PUBLIC gridroute_io PRIVATE PNG::PNG)
