// The metrics of AMD kernels. LLVM's AMDGPUUsage page describes the code object.

#include <set>
#include <unordered_map>

#include <assay/binary/amd/metadata.hpp>
#include <assay/binary/amd/readers.hpp>
#include <assay/binary/container/containers.hpp>
#include <assay/binary/container/elf.hpp>
#include <assay/support/text.hpp>

namespace assay::binary::amd {
namespace {

std::unordered_map<std::string_view, Bytes> index_function_code(const ElfFile& elf,
                                                                const SymbolTable& symbols) {
  std::unordered_map<std::string_view, Bytes> code;
  for (std::uint64_t i = 0; i < symbols.size(); ++i) {
    if (!symbols.is_function(i) || symbols.get_section_index(i) == 0) continue;
    const auto& section = elf.get_section(symbols.get_section_index(i));
    const auto symbol = symbols.at(i);
    code[symbols.get_name(i)] =
        elf.get_content(section).slice(symbol.st_value - section.sh_addr, symbol.st_size);
  }
  return code;
}

/// The runtime launches a kernel through its descriptor, so these symbols list all kernels.
std::set<std::string_view> find_kernel_descriptors(const SymbolTable& symbols) {
  std::set<std::string_view> descriptors;
  for (std::uint64_t i = 0; i < symbols.size(); ++i) {
    if (!symbols.is_function(i) && symbols.get_section_index(i) != 0 &&
        symbols.get_name(i).ends_with(".kd"))
      descriptors.insert(symbols.get_name(i));
  }
  return descriptors;
}

bool has_dynamic_stack(const AmdKernelMetadata& metadata) {
  if (const auto flag = metadata[".uses_dynamic_stack"]) return flag != 0;
  // Before version 5 of the code object, LLVM adds an assumed size of at least this instead.
  constexpr std::int64_t min_assumed_stack_bytes = 4096;
  return metadata[".private_segment_fixed_size"] >= min_assumed_stack_bytes;
}

/// Whether any 32-bit word encodes s_swappc_b64, the call instruction. A literal operand can give a
/// false positive.
bool may_call(Bytes code, std::string_view target) {
  std::uint32_t opcode = 0x49;
  if (target.starts_with("gfx8") || target.starts_with("gfx9")) {
    opcode = 0x1e;
  } else if (target.starts_with("gfx10") || target.starts_with("gfx7")) {
    opcode = 0x21;
  } else if (!target.starts_with("gfx11") && !target.starts_with("gfx120")) {
    return true;
  }
  for (std::uint64_t offset = 0; offset + 4 <= code.size(); offset += 4) {
    if ((code.read_u32(offset) & 0xff80ff00) == (0xbe800000 | opcode << 8)) return true;
  }
  return false;
}

void set_spills(Kernel& kernel, const AmdKernelMetadata& metadata, Bytes code) {
  kernel.spilled_registers = metadata[".vgpr_spill_count"];
  kernel.spilled_scalar_registers = metadata[".sgpr_spill_count"];
  const bool is_stack_dynamic = has_dynamic_stack(metadata);
  if (kernel.spilled_registers > 0) {
    kernel.spills = true;
  } else if ((kernel.private_bytes == 0 && !is_stack_dynamic) ||
             (kernel.spilled_registers == 0 && !may_call(code, kernel.target))) {
    kernel.spills = false;  // the count excludes callees, so it is conclusive only without calls
  }
  if (is_stack_dynamic) kernel.private_bytes.reset();  // only a lower bound
}

void set_metrics(Kernel& kernel, const AmdKernelMetadata& metadata, Bytes code) {
  kernel.registers = metadata[".vgpr_count"];
  kernel.scalar_registers = metadata[".sgpr_count"];
  kernel.private_bytes = metadata[".private_segment_fixed_size"];
  kernel.static_shared_bytes = metadata[".group_segment_fixed_size"];
  kernel.argument_bytes = metadata[".kernarg_segment_size"];
  kernel.launch_bound_threads = metadata[".max_flat_workgroup_size"];
  kernel.warp_size = metadata[".wavefront_size"];
  kernel.code_bytes = code.size();
  set_spills(kernel, metadata, code);
}

}  // namespace

void read_code_object(const ByteRange& image, KernelList& list) {
  constexpr std::uint32_t metadata_note = 32;
  const ElfFile elf(image.bytes);
  // The linker concatenates the notes of its inputs, such as the partitions of an LTO build.
  const auto notes = elf.find_notes("AMDGPU", metadata_note);
  if (notes.empty())
    throw Error("an AMD code object has no metadata: it is corrupt, or older than version 3");
  const SymbolTable symbols(elf);
  const auto functions = index_function_code(elf, symbols);
  auto unlisted_descriptors = find_kernel_descriptors(symbols);

  list.kernels.reserve(unlisted_descriptors.size());
  for (const auto note : notes) {
    const auto metadata = read_amd_metadata(note);
    auto target = metadata.target.empty() ? image.target : parse_bundle_target(metadata.target);
    if (target.empty()) target = "amdgcn";
    for (const auto& entry : metadata.kernels) {
      const auto code = functions.find(entry.name);
      if (code == functions.end())
        throw Error(support::concat("corrupt: AMDGPU metadata lists kernel ",
                                    support::escape_control_characters(entry.name),
                                    ", which has no code"));
      unlisted_descriptors.erase(entry.descriptor_symbol);
      set_metrics(list.add(entry.name, target, CodeKind::machine), entry, code->second);
    }
  }
  if (!unlisted_descriptors.empty()) {
    throw Error(support::concat("corrupt: AMDGPU metadata omits the kernel of symbol ",
                                support::escape_control_characters(*unlisted_descriptors.begin())));
  }
}

}  // namespace assay::binary::amd
