// A stack with no static bound is unknown. cross/stacks.cu checks the same on real code.

#include "../support/samples.hpp"
#include "scan_assertions.hpp"

namespace assay {
namespace {

constexpr std::uint64_t load_stack_pointer = 0x00000a00ff017b82;  // LDC R1, c[0x0][0x28]
constexpr std::uint64_t allocate_frame = 0xfffffff801017836;      // VIADD R1, R1, -8
constexpr std::uint64_t subtract_register = 0x0000000101017824;   // IMAD.IADD R1, R1, 1, -R0
constexpr std::uint64_t call_register = 0xfffffffc08c47344;       // CALL.REL R8
constexpr std::uint64_t call_next_instruction = 0x7944;

Count scan_private_bytes(const std::vector<std::uint64_t>& instructions,
                         const std::vector<std::uint64_t>& subroutine_offsets = {},
                         std::uint32_t architecture = 90) {
  return scan_single_kernel(samples::make_cubin({.stack_bytes = 8,
                                                 .architecture = architecture,
                                                 .instructions = instructions,
                                                 .subroutine_offsets = subroutine_offsets}))
      .private_bytes;
}

TEST(stack, nvidia_alloca_and_indirect_calls_are_unbounded) {
  EXPECT_EQ(scan_private_bytes({load_stack_pointer, allocate_frame}), 8);
  EXPECT_EQ(scan_private_bytes({load_stack_pointer, subtract_register}), std::nullopt);
  EXPECT_EQ(scan_private_bytes({subtract_register}), 8) << "R1 is not the stack pointer here";
  EXPECT_EQ(scan_private_bytes({call_register}), std::nullopt);
}

TEST(stack, nvidia_instructions_are_decoded_at_every_offset) {
  constexpr std::uint64_t no_operation = 0x7918;
  for (const auto instruction : {subtract_register, call_register}) {
    std::vector<std::uint64_t> code{load_stack_pointer};
    for (; code.size() < 32; code.back() = no_operation) {
      code.push_back(instruction);
      EXPECT_EQ(scan_private_bytes(code), std::nullopt) << "at index " << code.size() - 1;
    }
    EXPECT_EQ(scan_private_bytes(code), 8);
  }
}

TEST(stack, nvidia_calls_are_unbounded_only_in_a_cycle) {
  for (const auto& [architecture, call_previous_instruction] :
       {std::pair{80U, 0xffffffe000007944UL}, {90U, 0xfffffffc00f87944UL}}) {
    SCOPED_TRACE(architecture);
    const std::vector chain{call_next_instruction, call_next_instruction};
    EXPECT_EQ(scan_private_bytes(chain, {16, 32}, architecture), 8);
    const std::vector cycle{call_next_instruction, call_next_instruction,
                            call_previous_instruction};
    EXPECT_EQ(scan_private_bytes(cycle, {16, 32}, architecture), std::nullopt);
    EXPECT_EQ(scan_private_bytes(cycle, {}, architecture), 8) << "these are branches";
  }
}

TEST(stack, nvidia_subroutines_that_cannot_be_decoded_are_unbounded) {
  EXPECT_EQ(scan_private_bytes({}, {}, 60), 8);
  EXPECT_EQ(scan_private_bytes({}, {16}, 60), std::nullopt);
}

TEST(stack, amd_dynamic_or_assumed_stack_is_unknown) {
  const auto scan_metrics = [](const std::vector<std::pair<std::string, std::uint16_t>>& metrics) {
    return scan_single_kernel(samples::make_linked_amd_code_object({"k"}, 1, metrics))
        .private_bytes;
  };
  const std::string size = ".private_segment_fixed_size";
  EXPECT_EQ(scan_metrics({{size, 16384}, {".uses_dynamic_stack", 0}}), 16384);
  EXPECT_EQ(scan_metrics({{size, 0}, {".uses_dynamic_stack", 1}}), std::nullopt);
  EXPECT_EQ(scan_metrics({{size, 4092}}), 4092);
  EXPECT_EQ(scan_metrics({{size, 4096}}), std::nullopt);
}

TEST(stack, intel_stack_calls_are_unknown) {
  EXPECT_EQ(scan_single_kernel(samples::make_zebin("    has_stack_calls: false\n")).private_bytes,
            0);
  EXPECT_EQ(scan_single_kernel(samples::make_zebin("    has_stack_calls: true\n")).private_bytes,
            std::nullopt);
}

TEST(stack, extensible_whole_program_code_has_no_reserved_shared_memory) {
  const auto kernel =
      scan_single_kernel(samples::make_cubin({.stack_bytes = 8})
                             .replace(offsetof(Elf64_Ehdr, e_type), 2, std::string("\x00\xff", 2)));
  EXPECT_EQ(kernel.static_shared_bytes, 1824);
  EXPECT_EQ(kernel.private_bytes, 8);
}

}  // namespace
}  // namespace assay
