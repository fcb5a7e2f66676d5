#pragma once

#include <string_view>

#include <assay/binary/container/bytes.hpp>

namespace assay::binary::container {

/// Whether a file name has the extension of an object file, a library or a device image.
bool has_binary_extension(std::string_view name);

/// For a file in an unsupported format, returns the placeholder reason if it may contain device
/// code, such as "file archive; extract it". Returns an empty string for sources, logs and data.
std::string_view find_unread_reason(Bytes bytes);

}  // namespace assay::binary::container
