#include "output/terminal_style.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdlib>
#include <string_view>

namespace gridroute::app {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

// Read from the name, since a static program has no locale data to ask.
bool locale_is_utf8() {
  for (const char* variable : {"LC_ALL", "LC_CTYPE", "LANG"}) {
    std::string name(environment(variable));
    if (name.empty()) continue;
    std::erase(name, '-');
    std::transform(name.begin(), name.end(), name.begin(),
                   [](unsigned char letter) { return std::tolower(letter); });
    return name.find("utf8") != std::string::npos;
  }
  return false;
}

}  // namespace

pictures::TerminalStyle detect_terminal_style() {
  pictures::TerminalStyle style;
  style.colour = isatty(STDOUT_FILENO) == 1 && environment("NO_COLOR").empty() &&
                 environment("TERM") != "dumb";
  style.utf8 = locale_is_utf8();

  const std::string_view columns = environment("COLUMNS");
  int width = 0;
  std::from_chars(columns.data(), columns.data() + columns.size(), width);
  winsize window{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0) width = window.ws_col;
  if (width > 0) style.width = width;
  return style;
}

}  // namespace gridroute::app
