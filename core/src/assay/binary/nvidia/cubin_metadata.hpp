#pragma once

#include <vector>

#include <assay/binary/container/elf.hpp>
#include <assay/binary/nvidia/sass.hpp>
#include <assay/model/kernel.hpp>

namespace assay::binary::nvidia {

/// The properties of one kernel or device function, from a cubin's `.nv.*` sections.
struct CubinFunction {
  std::uint32_t symbol = 0;
  std::uint32_t section = 0;  ///< the index of its code section; 0 if it is undefined
  bool is_kernel = false;
  Count registers;
  Count frame_bytes;
  Count stack_bytes;  ///< includes the frames of its callees
  Count max_threads;
  Count barriers;
  std::uint32_t toolkit_version = 0;  ///< 126 for CUDA 12.6
  std::int64_t argument_bytes = 0;
  std::int64_t shared_bytes = 0;
  std::int64_t local_bytes = 0;
  std::int64_t spill_instructions = 0;
  std::vector<std::size_t> callers;               ///< indices into the list of functions
  std::vector<std::uint64_t> subroutine_offsets;  ///< of other functions in its section
  StackUse stack_use;
  bool has_attributes = false;
  bool has_calls = false;
  bool has_indirect_call = false;
};

/// Returns the functions in symbol table order. Throws Error if the symbol table and the sections
/// list different kernels.
std::vector<CubinFunction> read_cubin_functions(const ElfFile& elf, const SymbolTable& symbols);

/// Returns the target, such as `sm_90a`. A cubin does not record the suffix `f`.
std::string read_cubin_target(const ElfFile& elf);

/// Returns the compute capability, such as 90.
int read_cubin_architecture(const ElfFile& elf);

}  // namespace assay::binary::nvidia
