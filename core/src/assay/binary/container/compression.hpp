#pragma once

#include <optional>
#include <string>

#include <assay/binary/container/byte_range.hpp>

namespace assay::binary::container {

/// Decompresses `range` into `output`, which must have room for `range.decompressed_size` bytes.
/// Throws Error if the data is corrupt or has another size.
void decompress_range(const ByteRange& range, char* output);

/// Returns up to `max_size` bytes from the start of a gzip (Codec::zlib) or zstd stream, or nullopt
/// if the stream is corrupt.
std::optional<std::string> decompress_prefix(Codec codec, Bytes stream, std::size_t max_size);

}  // namespace assay::binary::container
