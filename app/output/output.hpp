// Standard output and standard error. Nothing else in the program writes to them.
#pragma once

#include <string_view>

#include "text/json.hpp"

#include <gridroute/message.hpp>

namespace gridroute::app {

/// Adds to standard output, which is buffered; main() flushes it. Both functions throw InputError
/// on a full disk or a closed pipe, and neither may be called from two threads at once.
void print(std::string_view text);
void flush_output();
/// Closes the object, and prints the rest of it as the end of a line. It gets the `notes` made
/// since the last one, if there are any.
void print_json_line(text::JsonObject& object);

/// Writes "gridroute: note: TEXT" as one line of standard error, with control characters escaped.
void note(const Message& message);
/// The same with "error" in place of "note".
void report_error(const Message& message);
/// Writes to standard error as it is, and ignores a failure.
void print_to_stderr(std::string_view text);

}  // namespace gridroute::app
