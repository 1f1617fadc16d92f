#include "io/input.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include <gridroute/error.hpp>

#include "io/descriptor.hpp"
#include "io/output_file.hpp"
#include "text/wording.hpp"

namespace gridroute::io {
namespace {

constexpr std::size_t kFirstBlockBytes = std::size_t{1} << 16;

// One call that maps every page is much cheaper than a fault for each.
#ifdef MAP_POPULATE
constexpr int kMapFlags = MAP_PRIVATE | MAP_POPULATE;
#else
constexpr int kMapFlags = MAP_PRIVATE;
#endif

[[noreturn]] void fail_to_read(const std::string& name) {
  const int code = errno;
  throw InputError("cannot read " + name + ": " + std::strerror(code));
}

[[noreturn]] void fail_too_long(const std::string& name, std::size_t max_bytes) {
  const std::size_t mebibytes = max_bytes >> 20;
  throw LimitError(
      name + " is longer than the limit of " +
      (mebibytes > 0 ? std::to_string(mebibytes) + " MiB" : std::to_string(max_bytes) + " bytes"));
}

}  // namespace

void Input::Release::operator()(char* block) const noexcept {
  if (mapped > 0) {
    ::munmap(block, mapped);
  } else {
    std::free(block);
  }
}

Input::Input(const std::string& path, std::size_t max_bytes)
    : name_(path == "-" ? "standard input" : text::printable(path)) {
  const Descriptor file(path == "-" ? -1 : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  const int descriptor = path == "-" ? STDIN_FILENO : file.get();
  if (descriptor < 0) fail_to_read(name_);
  protect(path);
  if (!map_file(descriptor, max_bytes)) read_stream(descriptor, max_bytes);
}

bool Input::map_file(int descriptor, std::size_t max_bytes) {
  struct stat status {};
  if (::fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) return false;
  // Whoever handed us standard input may have read part of it.
  const off_t offset = ::lseek(descriptor, 0, SEEK_CUR);
  if (offset < 0 || offset >= status.st_size) return false;
  const auto size = static_cast<std::size_t>(status.st_size - offset);
  if (size > max_bytes) fail_too_long(name_, max_bytes);

  const off_t lead = offset % ::sysconf(_SC_PAGESIZE);
  const std::size_t mapped = size + static_cast<std::size_t>(lead);
  void* block = ::mmap(nullptr, mapped, PROT_READ, kMapFlags, descriptor, offset - lead);
  if (block == MAP_FAILED) return false;  // NOLINT(performance-no-int-to-ptr)
  block_ = {static_cast<char*>(block), Release{mapped}};
  bytes_ = {block_.get() + lead, size};
  ::lseek(descriptor, 0, SEEK_END);
  return true;
}

void Input::read_stream(int descriptor, std::size_t max_bytes) {
  std::size_t size = 0;
  std::size_t capacity = 0;
  while (true) {
    if (size == capacity) {
      // realloc moves large blocks by remapping, so the old and new never count together.
      capacity = capacity >= max_bytes / 2 ? max_bytes + 1 : std::max(kFirstBlockBytes, 2 * size);
      char* old = block_.release();
      auto* grown = static_cast<char*>(std::realloc(old, capacity));
      block_.reset(grown != nullptr ? grown : old);
      if (grown == nullptr) throw LimitError(name_ + " is too long for the memory at hand");
    }
    const ssize_t count = ::read(descriptor, block_.get() + size, capacity - size);
    if (count == 0) break;
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) fail_to_read(name_);
    size += static_cast<std::size_t>(count);
    if (size > max_bytes) fail_too_long(name_, max_bytes);
  }
  bytes_ = {block_.get(), size};
}

}  // namespace gridroute::io
