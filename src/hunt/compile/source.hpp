// A lone source file, and the language of a command.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "hunt/process/process.hpp"

namespace gridroute::hunt {

enum class Tongue : std::uint8_t {
  unknown,
  c,
  cpp,
  rust,
  go,
  java,
  kotlin,
  python,
  javascript,
  typescript
};

/// By the file's extension.
[[nodiscard]] Tongue tongue_of_file(const std::string& path);
/// By the first word that is an interpreter or a source file.
[[nodiscard]] Tongue tongue_of_command(const CommandLine& words);

struct SourceFile {
  /// As the user gave it.
  std::string name{};
  Tongue tongue = Tongue::unknown;
  /// Without a byte-order mark.
  std::string text{};
  /// The text is no longer that of the file.
  bool is_converted = false;

  [[nodiscard]] bool is_utf8() const;
  /// Whether these characters stand somewhere with no letter or digit beside them.
  [[nodiscard]] bool has_word(std::string_view word) const;
};

/// A file that is not UTF-8 is converted from `encoding`, if that is given. Throws InputError.
[[nodiscard]] SourceFile read_source(const std::string& name, const std::string& encoding,
                                     Runner& runner);

[[nodiscard]] bool is_in_identifier(char character);

}  // namespace gridroute::hunt
