#pragma once

#include <vector>

#include <assay/binary/readers.hpp>

namespace assay::binary {

/// Opens the nested containers in `range`, and appends the device images and compressed ranges that
/// they contain to `leaves`. Throws Error if a container is corrupt or nested too deeply.
void split_containers(ByteRange range, std::vector<ByteRange>& leaves);

}  // namespace assay::binary
