#pragma once

#include <assay/binary/container/bytes.hpp>

namespace assay::binary::container {

enum class Format {
  unknown,
  // Containers
  host_elf,
  archive,
  thin_archive,
  fatbin,
  bundle,
  compressed_bundle,
  offload_package,
  zstd_frame,
  // Device images
  cubin,
  amdgpu,
  zebin,
  ptx,
  spirv,
  bitcode,
  // May contain device code, but has no reader
  unread,
};

/// Identifies the format from the magic number at the start of `bytes`.
Format detect_format(Bytes bytes);

}  // namespace assay::binary::container
