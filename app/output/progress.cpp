#include "output/progress.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include <fmt/format.h>

#include "output/output.hpp"

namespace gridroute::app {
namespace {

constexpr std::chrono::milliseconds kFirstDraw{200};
constexpr std::chrono::milliseconds kRedraw{100};
constexpr std::size_t kBarWidth = 24;
constexpr std::string_view kEraseLine = "\r\x1b[K";

bool stderr_can_redraw() {
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

std::size_t stderr_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

Progress::Progress(std::string label)
    : label_(std::move(label)),
      on_terminal_(stderr_can_redraw()),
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
  line.resize(std::min(line.size(), stderr_width() - 1));
  print_to_stderr(std::string(kEraseLine) + line);
  drawn_ = true;
}

void Progress::clear() {
  const std::lock_guard lock(mutex_);
  if (std::exchange(drawn_, false)) print_to_stderr(kEraseLine);
}

}  // namespace gridroute::app
