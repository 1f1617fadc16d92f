#include <zlib.h>

#include <algorithm>

#include <gridroute/error.hpp>

#include "formats/maps/tiled/document.hpp"

namespace gridroute::formats::tiled {

Bytes inflated(const Bytes& packed, std::size_t size) {
  constexpr std::size_t kBestRatio = 1032;
  constexpr int kZlibOrGzip = 32 + MAX_WBITS;
  Bytes bytes(std::min(size, kBestRatio * packed.size()) + 1);
  z_stream stream{};
  stream.next_in = packed.data();
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = bytes.data();
  stream.avail_out = static_cast<uInt>(bytes.size());
  if (inflateInit2(&stream, kZlibOrGzip) != Z_OK) throw std::bad_alloc();
  const bool is_whole = inflate(&stream, Z_FINISH) == Z_STREAM_END;
  inflateEnd(&stream);
  if (!is_whole) throw InputError("its compressed data is damaged, or longer than the layer");
  bytes.resize(stream.total_out);
  return bytes;
}

}  // namespace gridroute::formats::tiled
