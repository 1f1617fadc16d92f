// The bytes of a file or of standard input.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

namespace gridroute::io {

inline constexpr std::size_t kMaxInputBytes = std::size_t{512} << 20;

/// Holds a whole input: mapped if it is a regular file, read if it is anything else. No output
/// of this process replaces the file afterwards.
///
/// The readers that take `bytes()` know no file name, so their callers put `name()` before their
/// errors. The errors thrown here already have it.
class Input {
 public:
  /// "-" is standard input. Throws InputError if the file cannot be read, and LimitError past
  /// `max_bytes` or the memory at hand.
  explicit Input(const std::string& path, std::size_t max_bytes = kMaxInputBytes);

  [[nodiscard]] std::string_view bytes() const noexcept { return bytes_; }
  /// The path, made printable, or "standard input".
  [[nodiscard]] const std::string& name() const noexcept { return name_; }

 private:
  /// Unmaps `mapped` bytes, or frees the block if that is 0.
  struct Release {
    std::size_t mapped;
    void operator()(char* block) const noexcept;
  };

  bool map_file(int descriptor, std::size_t max_bytes);
  void read_stream(int descriptor, std::size_t max_bytes);

  std::string name_;
  std::unique_ptr<char, Release> block_{nullptr, Release{0}};
  std::string_view bytes_;
};

}  // namespace gridroute::io
