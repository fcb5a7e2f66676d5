#pragma once

namespace assay {

/// A thread's indices and launch extents in the native programming model. Index 0 is the fastest
/// dimension.
struct Position {
  unsigned thread[3];
  unsigned block[3];
  unsigned block_extents[3];
  unsigned grid_extents[3];
};

}  // namespace assay

/// The Position of the calling CUDA or HIP thread.
#define ASSAY_DETAIL_BUILT_IN_POSITION                        \
  (::assay::Position{{threadIdx.x, threadIdx.y, threadIdx.z}, \
                     {blockIdx.x, blockIdx.y, blockIdx.z},    \
                     {blockDim.x, blockDim.y, blockDim.z},    \
                     {gridDim.x, gridDim.y, gridDim.z}})
