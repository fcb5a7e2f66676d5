#pragma once

#include <span>

#include <assay/binary/container/bytes.hpp>

namespace assay::binary::nvidia {

using namespace container;

/// The first architecture whose instructions analyze_stack_use can decode.
inline constexpr int min_decoded_architecture = 70;

/// The reasons for which a stack has no static bound. A cubin's metadata does not record these.
struct StackUse {
  bool has_dynamic_allocation = false;  ///< alloca
  bool has_unbounded_call = false;      ///< recursion, or a call through a pointer
};

/// Decodes the calls and stack pointer updates of one code section. `subroutine_offsets` are the
/// sorted start offsets of the functions that ptxas placed after the section's own function.
StackUse analyze_stack_use(Bytes code, std::span<const std::uint64_t> subroutine_offsets,
                           int architecture, bool is_kernel);

}  // namespace assay::binary::nvidia
