// NVIDIA does not publish the instruction encoding; the fields are checked against nvdisasm.

#include <assay/binary/nvidia/sass.hpp>

#include <algorithm>
#include <vector>

namespace assay::binary::nvidia {
namespace {

constexpr std::uint64_t instruction_bytes = 16;

/// The low 64 bits of an instruction.
struct SassInstruction {
  enum Opcode { iadd3 = 0x10, lea = 0x11, lop3 = 0x12, imad = 0x24, iadd = 0x35, viadd = 0x36 };
  static constexpr std::uint64_t relative_call = 0x144;
  static constexpr std::uint64_t stack_pointer = 1;
  static constexpr std::uint64_t zero_register = 0xff;

  std::uint64_t bits;

  std::uint64_t get_opcode() const { return bits & 0x1ff; }
  bool has_immediate_operand() const { return (bits >> 9 & 7) == 4; }
  bool is_relative_call() const { return get_opcode() == relative_call; }
  bool writes_stack_pointer() const { return (bits >> 16 & 0xff) == stack_pointer; }

  /// LDC, MOV or IMAD.MOV from a constant bank.
  bool loads_constant() const {
    const auto opcode_with_form = bits & 0xfff;
    return opcode_with_form == 0xb82 || opcode_with_form == 0xa02 ||
           (opcode_with_form == 0x624 && (bits >> 24 & 0xff) == zero_register);
  }

  /// Whether the destination gets a value that is computed at run time, unlike a frame's setup:
  /// adding a constant, aligning in place, or restoring a saved value.
  bool computes_dynamic_value() const {
    const auto first_source = bits >> 24 & 0xff;
    switch (get_opcode()) {
      case iadd3:
      case iadd:
      case viadd:
        return !has_immediate_operand() && (bits >> 32 & 0xff) != zero_register;
      case imad:
        return first_source != zero_register;
      case lop3:
        return first_source != stack_pointer;
      case lea:
        return true;
      default:
        return false;
    }
  }

  /// In bytes, from the next instruction.
  std::int64_t get_call_displacement(int architecture) const {
    const std::int64_t high = static_cast<std::int32_t>(bits >> 32) >> 2;
    return 4 * (architecture < 90 ? high : high * 256 + static_cast<std::uint8_t>(bits >> 16));
  }
};

/// Calls `visit(offset, instruction)` for a superset of the instructions that are relative calls or
/// write the stack pointer. These are rare, so vector comparisons reject a block at a time.
template <class Visitor>
void for_each_stack_instruction(Bytes code, Visitor visit) {
  using Vector = std::int8_t __attribute__((vector_size(instruction_bytes)));
  // Byte 0 is the low byte of the opcode, and byte 2 is the destination register.
  constexpr Vector pattern{SassInstruction::relative_call & 0xff, 0,
                           SassInstruction::stack_pointer};
  constexpr std::uint32_t pattern_mask = 0x00ff00ff;
  constexpr std::uint64_t block_bytes = 8 * instruction_bytes;
  const auto may_match = [&](std::uint64_t block_offset) {
    Vector matches{};
#pragma GCC unroll 8
    for (std::uint64_t offset = 0; offset < block_bytes; offset += instruction_bytes) {
      Vector instruction;
      std::memcpy(&instruction, code.data() + block_offset + offset, sizeof instruction);
      matches |= instruction == pattern;
    }
    std::uint32_t low_word = 0;
    std::memcpy(&low_word, &matches, sizeof low_word);
    return (low_word & pattern_mask) != 0;
  };
  const auto size = code.size() / instruction_bytes * instruction_bytes;
  for (std::uint64_t start = 0; start < size; start += block_bytes) {
    // The loop is bound by memory latency.
    constexpr std::uint64_t prefetch_distance = 4096;
    if (start + prefetch_distance + block_bytes <= size) {
      __builtin_prefetch(code.data() + start + prefetch_distance);
      __builtin_prefetch(code.data() + start + prefetch_distance + block_bytes / 2);
    }
    if (start + block_bytes <= size && !may_match(start)) continue;
    const auto end = std::min(start + block_bytes, size);
    for (auto offset = start; offset < end; offset += instruction_bytes)
      visit(offset, SassInstruction{code.read_u64(offset)});
  }
}

/// `callees[i]` lists the functions that function `i` calls.
bool has_call_cycle(const std::vector<std::vector<std::size_t>>& callees) {
  std::vector<std::size_t> caller_counts(callees.size());
  for (const auto& list : callees) {
    for (const auto callee : list) ++caller_counts[callee];
  }
  std::vector<std::size_t> order;
  for (std::size_t i = 0; i < callees.size(); ++i) {
    if (caller_counts[i] == 0) order.push_back(i);
  }
  for (std::size_t i = 0; i < order.size(); ++i) {
    for (const auto callee : callees[order[i]]) {
      if (--caller_counts[callee] == 0) order.push_back(callee);
    }
  }
  return order.size() < callees.size();
}

}  // namespace

StackUse analyze_stack_use(Bytes code, std::span<const std::uint64_t> subroutine_offsets,
                           int architecture, bool is_kernel) {
  // A kernel that never loads the stack pointer has no stack, and may use its register for data.
  bool has_stack_pointer = !is_kernel;
  const auto find_function_index = [&](std::uint64_t offset) -> std::size_t {
    return std::ranges::upper_bound(subroutine_offsets, offset) - subroutine_offsets.begin();
  };
  StackUse use;
  std::vector<std::vector<std::size_t>> callees;
  for_each_stack_instruction(code, [&](std::uint64_t offset, SassInstruction instruction) {
    if (!instruction.is_relative_call()) {
      if (instruction.writes_stack_pointer()) {
        has_stack_pointer |= instruction.loads_constant();
        use.has_dynamic_allocation |= has_stack_pointer && instruction.computes_dynamic_value();
      }
      return;
    }
    if (!instruction.has_immediate_operand()) {
      use.has_unbounded_call = true;
      return;
    }
    // ptxas also uses this instruction as a branch, whose target starts no function.
    const auto target =
        offset + instruction_bytes + instruction.get_call_displacement(architecture);
    if (!std::ranges::binary_search(subroutine_offsets, target)) return;
    callees.resize(subroutine_offsets.size() + 1);
    callees[find_function_index(offset)].push_back(find_function_index(target));
  });
  use.has_unbounded_call |= has_call_cycle(callees);
  return use;
}

}  // namespace assay::binary::nvidia
