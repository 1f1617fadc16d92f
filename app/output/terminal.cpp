#include "output/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include <fmt/format.h>

#include "formats/lines.hpp"
#include "output/output.hpp"

namespace gridroute::app {
namespace {

constexpr std::chrono::milliseconds kFirstDraw{200};
constexpr std::chrono::milliseconds kRedraw{100};
constexpr std::size_t kBarWidth = 24;
constexpr std::string_view kEraseLine = "\r\x1b[K";

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool takes_escapes(int stream) { return isatty(stream) != 0 && environment("TERM") != "dumb"; }

int width_of(int stream, int otherwise) {
  winsize size{};
  return ioctl(stream, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : otherwise;
}

// Read from the name, since a static program has no locale data to ask.
bool locale_is_utf8() {
  for (const char* variable : {"LC_ALL", "LC_CTYPE", "LANG"}) {
    std::string name = formats::in_lower_case(environment(variable));
    std::erase(name, '-');
    if (!name.empty()) return name.find("utf8") != std::string::npos;
  }
  return false;
}

}  // namespace

pictures::TerminalStyle detect_terminal_style() {
  pictures::TerminalStyle style;
  style.colour = takes_escapes(STDOUT_FILENO) && environment("NO_COLOR").empty();
  style.utf8 = locale_is_utf8();
  const auto columns = formats::whole_number(environment("COLUMNS")).value_or(0);
  style.width = width_of(STDOUT_FILENO, columns > 0 ? static_cast<int>(columns) : style.width);
  return style;
}

void draw_scene(const pictures::Scene& scene, bool beside_json) {
  pictures::TerminalStyle style = detect_terminal_style();
  style.colour = style.colour && (!beside_json || takes_escapes(STDERR_FILENO));
  const std::string drawing = pictures::draw_terminal(scene, style);
  beside_json ? print_to_stderr(drawing) : print("\n" + drawing);
}

Progress::Progress(std::string label)
    : label_(std::move(label)),
      on_terminal_(takes_escapes(STDERR_FILENO)),
      next_draw_(std::chrono::steady_clock::now() + kFirstDraw) {}

Progress::~Progress() { clear(); }

void Progress::update(double fraction, std::string_view detail) {
  if (!on_terminal_) return;
  const std::lock_guard lock(mutex_);
  const auto now = std::chrono::steady_clock::now();
  if (now < next_draw_) return;
  next_draw_ = now + kRedraw;

  fraction = fraction > 0 ? std::min(fraction, 1.0) : 0;
  const std::string filled(static_cast<std::size_t>(fraction * kBarWidth), '=');
  std::string line = fmt::format("{} [{:<{}}] {:3}%  {}", label_, filled, kBarWidth,
                                 static_cast<int>(fraction * 100), detail);
  // A line that wraps could not be erased.
  line.resize(std::min(line.size(), static_cast<std::size_t>(width_of(STDERR_FILENO, 80) - 1)));
  print_to_stderr(std::string(kEraseLine) + line);
  drawn_ = true;
}

void Progress::clear() {
  const std::lock_guard lock(mutex_);
  if (std::exchange(drawn_, false)) print_to_stderr(kEraseLine);
}

}  // namespace gridroute::app
