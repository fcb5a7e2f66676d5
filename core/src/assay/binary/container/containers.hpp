#pragma once

#include <assay/binary/container/byte_range.hpp>

namespace assay::binary::container {

// Each reads the container at the start of `bytes`, and throws Error if it is corrupt.
ContainerContent open_host_elf(Bytes bytes);
ContainerContent open_archive(Bytes bytes);
ContainerContent open_bundle(Bytes bytes);
ContainerContent open_compressed_bundle(Bytes bytes);
ContainerContent open_offload_package(Bytes bytes);
ContainerContent open_zstd_frame(Bytes bytes);

/// Returns the target of a clang bundle id: `gfx90a` for `hipv4-amdgcn-amd-amdhsa--gfx90a`.
std::string parse_bundle_target(std::string_view id);

}  // namespace assay::binary::container
