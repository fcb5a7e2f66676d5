// The kernels of a SPIR-V module, which has no metrics until the driver compiles it.

#include <algorithm>
#include <array>
#include <set>

#include <assay/binary/intel/readers.hpp>

namespace assay::binary::intel {
namespace {

/// Calls `visit` with the opcode and the bytes of each instruction, and returns the module's size.
template <class Visitor>
std::uint64_t for_each_spirv_instruction(Bytes module, Visitor visit) {
  auto offset = module.slice(0, 20).size();
  while (offset + 4 <= module.size() && module.read_u16(offset + 2) != 0 &&
         module.read_u32(offset) != module.read_u32(0)) {
    const auto instruction = module.slice(offset, 4 * module.read_u16(offset + 2));
    visit(instruction.read_u16(0), instruction);
    offset += instruction.size();
  }
  return offset;
}

}  // namespace

void read_spirv(const ByteRange& image, KernelList& list) {
  constexpr int memory_model = 14;
  constexpr int entry_point = 15;
  constexpr int function_begin = 54;
  constexpr int function_end = 56;
  // OpExtension, OpExtInstImport, OpMemoryModel and OpCapability precede the entry points.
  constexpr std::array preamble_opcodes{10, 11, 14, 17};
  // HIP's SPIR-V keeps its container's target, which shows that an AMD device can run it.
  const bool is_for_hip = image.target.starts_with("spirv") || image.target.starts_with("amdgcn");
  const std::string target = is_for_hip ? image.target : "spir64";
  std::set<std::uint32_t> undefined_entry_ids;
  std::uint32_t function_id = 0;
  bool has_memory_model = false;
  bool is_past_preamble = false;
  for_each_spirv_instruction(image.bytes, [&](int opcode, Bytes instruction) {
    has_memory_model |= opcode == memory_model;
    is_past_preamble |= std::ranges::count(preamble_opcodes, opcode) == 0;
    if (opcode == function_begin) function_id = instruction.read_u32(8);
    if (opcode == function_end) undefined_entry_ids.erase(function_id);
    if (opcode != entry_point) return;
    undefined_entry_ids.insert(instruction.read_u32(8));
    list.add(instruction.read_string(12), target, CodeKind::spirv);
  });
  if (!has_memory_model) throw Error("truncated or corrupt: a SPIR-V module has no OpMemoryModel");
  if (!is_past_preamble || !undefined_entry_ids.empty())
    throw Error("truncated or corrupt: a SPIR-V module ends before the code of its kernels");
}

std::uint64_t get_spirv_size(Bytes bytes) {
  return for_each_spirv_instruction(bytes, [](int, Bytes) {});
}

}  // namespace assay::binary::intel
