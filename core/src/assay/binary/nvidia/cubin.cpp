// The metrics of NVIDIA kernels.

#include <algorithm>

#include <assay/binary/nvidia/cubin_metadata.hpp>
#include <assay/binary/nvidia/readers.hpp>

namespace assay::binary::nvidia {
namespace {

/// Returns, for each function, whether `predicate` is true for it or for any transitive callee.
template <class Predicate>
std::vector<bool> propagate_to_callers(const std::vector<CubinFunction>& functions,
                                       Predicate predicate) {
  std::vector<bool> result(functions.size());
  std::vector<std::size_t> pending;
  for (std::size_t i = 0; i < functions.size(); ++i) {
    if (predicate(functions[i])) pending.push_back(i);
  }
  while (!pending.empty()) {
    const auto next = pending.back();
    pending.pop_back();
    if (result[next]) continue;
    result[next] = true;
    pending.insert(pending.end(), functions[next].callers.begin(), functions[next].callers.end());
  }
  return result;
}

void set_memory(Kernel& kernel, const CubinFunction& function, bool is_linked, int architecture) {
  const auto stack = is_linked            ? function.stack_bytes
                     : function.has_calls ? std::nullopt
                                          : function.frame_bytes;
  if (stack) kernel.private_bytes = *stack + function.local_bytes;
  // From sm_90 on, a linked section starts with 1 KiB that the system reserves. cuobjdump counts
  // it; ptxas and the runtime do not.
  constexpr std::int64_t reserved_bytes = 1024;
  kernel.reserved_shared_bytes =
      is_linked && architecture >= 90 && function.shared_bytes >= reserved_bytes ? reserved_bytes
                                                                                 : 0;
  kernel.static_shared_bytes = function.shared_bytes - *kernel.reserved_shared_bytes;
}

}  // namespace

void read_cubin(const ByteRange& image, KernelList& list) {
  const ElfFile elf(image.bytes);
  const SymbolTable symbols(elf);
  const auto functions = read_cubin_functions(elf, symbols);
  const auto target = image.target.starts_with("sm_") ? image.target : read_cubin_target(elf);
  // `nvcc -ewp` writes a vendor-specific e_type which, like ET_REL, still needs nvlink.
  const bool is_linked = elf.get_header().e_type == ET_EXEC || elf.get_header().e_type == ET_DYN;

  // ptxas marks spill instructions from CUDA 12.6 on, except in a debug build (-G).
  const bool is_debug_build = elf.find_section(".nv_debug_info_reg_sass") != nullptr;
  const auto marks_spills = [&](const CubinFunction& function) {
    return function.toolkit_version >= 126 && !is_debug_build;
  };
  const auto spills = propagate_to_callers(
      functions, [](const auto& function) { return function.spill_instructions > 0; });
  const auto may_spill = propagate_to_callers(functions, [&](const CubinFunction& function) {
    if (function.section == 0)
      return !is_linked;  // once linked, only the driver's functions, such as vprintf
    // Such calls save registers on the stack, which ptxas counts as spills but does not mark.
    return function.has_indirect_call || function.stack_use.has_unbounded_call ||
           (!marks_spills(function) && function.frame_bytes != 0);
  });
  const auto has_unbounded_stack =
      propagate_to_callers(functions, [](const CubinFunction& function) {
        return function.has_indirect_call || function.stack_use.has_unbounded_call ||
               function.stack_use.has_dynamic_allocation;
      });

  list.kernels.reserve(std::ranges::count(functions, true, &CubinFunction::is_kernel));
  for (std::size_t i = 0; i < functions.size(); ++i) {
    const auto& function = functions[i];
    if (!function.is_kernel) continue;
    const auto& code = elf.get_section(function.section);
    auto& kernel =
        list.add(symbols.get_name(function.symbol), target,
                 is_linked || !function.has_calls ? CodeKind::machine : CodeKind::relocatable);
    // Older toolkits store registers and barriers in the header of the code's section.
    kernel.registers = function.registers.value_or(code.sh_info >> 24);
    kernel.barriers = function.barriers.value_or(code.sh_flags >> 20 & 0x1f);
    if (kernel.registers == 0) kernel.registers.reset();
    set_memory(kernel, function, is_linked, read_cubin_architecture(elf));
    if (has_unbounded_stack[i]) kernel.private_bytes.reset();
    kernel.ptx_architecture = image.ptx_architecture;
    if (spills[i] || !may_spill[i]) kernel.spills = spills[i];
    if (marks_spills(function)) kernel.spill_instructions = function.spill_instructions;
    kernel.code_bytes = elf.get_content(code).size();
    kernel.argument_bytes = function.argument_bytes;
    kernel.launch_bound_threads = function.max_threads;
    kernel.warp_size = 32;
  }
}

}  // namespace assay::binary::nvidia
