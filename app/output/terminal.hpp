// What the program shows on a terminal: drawings, and a progress bar.
#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <string_view>

#include "pictures/terminal/terminal.hpp"

namespace gridroute::app {

/// For standard output: colour only on a terminal and without NO_COLOR, UTF-8 if the locale says
/// so, and the width of the terminal or else COLUMNS.
[[nodiscard]] pictures::TerminalStyle detect_terminal_style();

/// Draws the scene on standard output, or on standard error if the output is JSON.
void draw_scene(const pictures::Scene& scene, bool beside_json);

/// Shows nothing unless standard error is a terminal, nor for work that ends at once. It erases
/// itself when destroyed. Any thread may call it, as often as it likes.
class Progress {
 public:
  explicit Progress(std::string label);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// `fraction` is 0 to 1. `detail`, in ASCII, follows the bar: "120 of 900".
  void update(double fraction, std::string_view detail = {});
  /// Erases the bar, so that something else can be printed. A later update draws it again.
  void clear();

 private:
  std::string label_;
  bool on_terminal_;
  std::mutex mutex_;
  bool drawn_ = false;
  std::chrono::steady_clock::time_point next_draw_;
};

}  // namespace gridroute::app
