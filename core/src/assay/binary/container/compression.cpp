#include <assay/binary/container/compression.hpp>

#include <lz4.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <climits>
#include <memory>

#include <assay/binary/container/containers.hpp>

namespace assay::binary::container {

using support::concat;

namespace {

std::uint64_t check_zstd_result(std::size_t result) {
  if (ZSTD_isError(result) != 0)
    throw Error(concat("corrupt zstd data: ", ZSTD_getErrorName(result)));
  return result;
}

/// Returns the number of bytes written. Padding may follow zstd and zlib data.
std::uint64_t decompress(Codec codec, Bytes input, char* output, std::uint64_t capacity) {
  if (codec == Codec::zstd) {
    const auto size = check_zstd_result(ZSTD_findFrameCompressedSize(input.data(), input.size()));
    return check_zstd_result(ZSTD_decompress(output, capacity, input.data(), size));
  }
  if (codec == Codec::zlib) {
    uLongf size = capacity;
    const int status = uncompress(reinterpret_cast<Bytef*>(output), &size,
                                  reinterpret_cast<const Bytef*>(input.data()), input.size());
    if (status != Z_OK) throw Error(concat("corrupt zlib data: ", zError(status)));
    return size;
  }
  const int size = input.size() > INT_MAX || capacity > INT_MAX
                       ? -1
                       : LZ4_decompress_safe(input.data(), output, static_cast<int>(input.size()),
                                             static_cast<int>(capacity));
  if (size < 0) throw Error("corrupt LZ4 data");
  return size;
}

}  // namespace

void decompress_range(const ByteRange& range, char* output) {
  const auto size = decompress(range.codec, range.bytes, output, range.decompressed_size);
  if (size != range.decompressed_size) {
    throw Error(concat("corrupt: decompressed size ", size, " does not match header size ",
                       range.decompressed_size));
  }
}

std::optional<std::string> decompress_prefix(Codec codec, Bytes stream, std::size_t max_size) {
  std::string prefix(max_size, '\0');
  if (codec == Codec::zstd) {
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                       ZSTD_freeDCtx);
    ZSTD_inBuffer input{stream.data(), stream.size(), 0};
    ZSTD_outBuffer output{prefix.data(), prefix.size(), 0};
    if (!context) return std::nullopt;
    const auto status = ZSTD_decompressStream(context.get(), &output, &input);
    if (ZSTD_isError(status) != 0 || (status != 0 && output.pos < max_size)) return std::nullopt;
    return prefix.substr(0, output.pos);
  }
  z_stream state{};
  state.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(stream.data()));  // zlib only reads it
  state.avail_in = std::min<std::uint64_t>(stream.size(), UINT_MAX);
  state.next_out = reinterpret_cast<Bytef*>(prefix.data());
  state.avail_out = prefix.size();
  constexpr int gzip_header_flag = 16;
  if (inflateInit2(&state, MAX_WBITS + gzip_header_flag) != Z_OK) return std::nullopt;
  const int status = inflate(&state, Z_SYNC_FLUSH);
  inflateEnd(&state);
  if (status != Z_STREAM_END && state.avail_out != 0) return std::nullopt;
  return prefix.substr(0, max_size - state.avail_out);
}

ContainerContent open_zstd_frame(Bytes bytes) {
  const auto size = check_zstd_result(ZSTD_findFrameCompressedSize(bytes.data(), bytes.size()));
  const std::uint64_t decompressed_size = ZSTD_getFrameContentSize(bytes.data(), size);
  return {{{.bytes = bytes.slice(0, size),
            .codec = Codec::zstd,
            .decompressed_size = decompressed_size}},
          size};
}

}  // namespace assay::binary::container
