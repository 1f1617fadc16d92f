#include "output/output.hpp"

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>
#include <vector>

#include <gridroute/error.hpp>

#include "output/spelling.hpp"
#include "text/wording.hpp"

namespace gridroute::app {
namespace {

// stdio drops what it failed to write, so a later flush succeeds: the failure must be kept.
constinit std::atomic<int> write_error = 0;

constinit std::vector<std::string> recent_notes;

void flush_quietly() {
  if (std::fflush(stdout) != 0) write_error = errno;
}

void require_written() {
  if (write_error == 0) return;
  throw InputError("cannot write to standard output: " +
                   std::generic_category().message(write_error));
}

void report(std::string_view kind, std::string_view text) {
  print_to_stderr("gridroute: " + std::string(kind) + ": " + text::printable(text) + "\n");
}

}  // namespace

void print(std::string_view text) {
  if (text.empty()) return;
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) write_error = errno;
  require_written();
}

void print_json_line(text::JsonObject& object) {
  if (!recent_notes.empty()) {
    object.raw("notes", text::json_array(std::exchange(recent_notes, {}), text::json_string, ", "));
  }
  print(object.close() + '\n');
}

void flush_output() {
  flush_quietly();
  require_written();
}

void note(const Message& message) { report("note", recent_notes.emplace_back(spelt(message))); }

void report_error(const Message& message) { report("error", spelt(message)); }

void print_to_stderr(std::string_view text) {
  flush_quietly();  // Keeps the order where both streams go to one place.
  std::fwrite(text.data(), 1, text.size(), stderr);
}

}  // namespace gridroute::app
