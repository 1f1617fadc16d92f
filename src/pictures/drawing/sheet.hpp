// What a still picture holds, before it is laid out as an image or as a page.
#pragma once

#include <string>
#include <vector>

#include "pictures/drawing/drawing.hpp"
#include "pictures/drawing/map_drawing.hpp"

namespace gridroute::pictures {

/// Its texts may hold any bytes, and any may be empty.
struct Sheet {
  struct Panel {
    std::string name{};
    std::string detail{};
    Drawing drawing{};
  };
  /// Text whose lines and columns matter.
  struct Listing {
    std::string name{};
    std::string text{};
  };

  std::string title{};
  std::string outcome{};
  std::vector<std::string> notes{};
  std::vector<Panel> panels{};
  /// How many panels stand side by side in an image.
  int columns = 1;
  std::vector<KeyEntry> key{};
  std::vector<Listing> listings{};
  /// It stands under the key.
  Drawing profile{};

  /// Adds the board as a panel, and to the key whatever is new in it.
  void add(std::string name, std::string detail, MapDrawing board);
};

/// The sheet as one image.
[[nodiscard]] Drawing lay_out(Sheet sheet);

}  // namespace gridroute::pictures
