#include "output/picture_output.hpp"

#include <unistd.h>

#include "output/output.hpp"
#include "output/terminal_style.hpp"

namespace gridroute::app {

void draw_scene(const pictures::Scene& scene, bool beside_json) {
  pictures::TerminalStyle style = detect_terminal_style();
  if (!beside_json) return print("\n" + pictures::draw_terminal(scene, style));
  style.colour = style.colour && isatty(STDERR_FILENO) != 0;
  print_to_stderr(pictures::draw_terminal(scene, style));
}

}  // namespace gridroute::app
