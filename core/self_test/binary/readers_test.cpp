#include <gmock/gmock.h>

#include <assay/binary/container/limits.hpp>
#include <assay/binary/scan.hpp>

#include "../support/samples.hpp"
#include "scan_assertions.hpp"

namespace assay {
namespace {

using namespace samples;
namespace limits = binary::container;

TEST(readers, every_format_gives_its_kernel) {
  for (const auto& [format, bytes] : samples::make_all_formats()) {
    SCOPED_TRACE(format);
    EXPECT_THAT(scan_single_kernel(bytes).name, testing::StartsWith("flux"));
  }
}

TEST(readers, every_truncation_of_every_format_is_an_error) {
  for (const auto& [format, bytes] : samples::make_all_formats()) {
    for (std::size_t size = 1; size < bytes.size(); ++size) {
      if (bytes.substr(0, size) == make_archive({})) continue;
      ASSERT_EQ(scan_bytes(bytes.substr(0, size)).errors.size(), 1U)
          << format << " truncated to " << size;
    }
  }
}

TEST(readers, nvidia_spills_are_distinguished_from_local_arrays_if_marked) {
  const auto kernel = scan_single_kernel(make_cubin({.registers = 40, .stack_bytes = 800}));
  EXPECT_EQ(kernel.target, "sm_90");
  EXPECT_EQ(kernel.registers, 40);
  EXPECT_EQ(kernel.private_bytes, 800);
  EXPECT_EQ(kernel.static_shared_bytes, 800);
  EXPECT_EQ(kernel.spills, false);
  EXPECT_EQ(scan_single_kernel(make_cubin({.stack_bytes = 8, .spills = true})).spills, true);
  EXPECT_EQ(scan_single_kernel(make_cubin({.stack_bytes = 8, .toolkit = 124})).spills,
            std::nullopt);
  EXPECT_EQ(scan_single_kernel(make_cubin({.toolkit = 124})).spills, false);
  EXPECT_EQ(scan_single_kernel(make_cubin({.stack_bytes = 0xffffffff})).private_bytes,
            std::nullopt);
}

TEST(readers, amd_spills_are_unknown_if_a_callee_could_hide_them) {
  EXPECT_EQ(scan_single_kernel(make_amd_code_object(0, false)).spills, false);
  EXPECT_EQ(scan_single_kernel(make_amd_code_object(0, true)).spills, std::nullopt);
  EXPECT_EQ(scan_single_kernel(make_amd_code_object(3, true)).spills, true);
}

TEST(readers, intel_sizes_are_for_each_work_item) {
  const auto kernel =
      scan_single_kernel(make_zebin("    private_size: 1600\n    spill_size: 64\n"));
  EXPECT_EQ(kernel.target, "pvc");
  EXPECT_EQ(kernel.private_bytes, 104);
  EXPECT_EQ(kernel.spills, true);
  EXPECT_EQ(scan_single_kernel(make_zebin("    private_size: 1600\n")).spills, false);
  const auto older_kernel = scan_single_kernel(
      make_zebin("  per_thread_memory_buffers:\n  - {usage: single_space, size: 64}\n"));
  EXPECT_EQ(older_kernel.private_bytes, 4);
  EXPECT_EQ(older_kernel.spills, std::nullopt);
}

TEST(readers, intermediate_code_has_a_code_kind_and_no_metrics) {
  const auto kernel = scan_single_kernel(make_ptx());
  EXPECT_EQ(kernel.code, CodeKind::ptx);
  EXPECT_EQ(kernel.target, "compute_100");
  EXPECT_EQ(kernel.registers, std::nullopt);
  EXPECT_EQ(scan_single_kernel(make_spirv()).code, CodeKind::spirv);
  EXPECT_EQ(scan_single_kernel(make_bundle("BC\xc0\xde")).code, CodeKind::bitcode);
  EXPECT_EQ(scan_single_kernel(make_fatbin({{"opaque", Compression::none, 90, 8}})).code,
            CodeKind::bitcode);
}

TEST(readers, ptx_is_listed_only_if_it_is_newer_than_the_machine_code) {
  EXPECT_EQ(
      scan_single_kernel(make_fatbin({{make_cubin()}, {make_ptx(), Compression::zstd, 90, 1}}))
          .code,
      CodeKind::machine);
  EXPECT_EQ(scan_bytes(make_fatbin({{make_cubin()}, {make_ptx(), Compression::zstd, 100, 1}}))
                .kernels.size(),
            2U);
}

TEST(readers, only_equal_copies_are_merged) {
  const auto kernels = scan_bytes(make_archive({{"a.o", make_cubin()},
                                                {"notes", "text"},
                                                {"b.o", make_cubin({.registers = 64})},
                                                {"c.o", make_cubin()}}))
                           .kernels;
  ASSERT_EQ(kernels.size(), 2U);
  EXPECT_EQ(kernels[0].copies, 2);
  EXPECT_EQ(kernels[1].file, "sample(b.o)");
}

TEST(readers, order_does_not_depend_on_the_thread_count) {
  std::string section;
  for (std::uint32_t i = 0; i < 300; ++i) {
    section += make_fatbin(
        {{make_cubin({.symbol = "k" + std::to_string(i * 7 % 41), .registers = 16 + i % 5}),
          Compression::zstd, 80 + i % 3}});
  }
  const auto expected = scan_bytes(section).kernels;
  ASSERT_EQ(expected.size(), 300U);
  for (const int thread_count : {2, 3, 16})
    EXPECT_TRUE(scan_bytes(section, thread_count).kernels == expected);
}

TEST(readers, one_corrupt_image_fails_the_whole_file) {
  expect_scan_error(make_fatbin({{make_cubin()}, {make_cubin().substr(0, 200), Compression::zstd}}),
                    "truncated or corrupt");
  expect_scan_error(make_host_object(".nv_fatbin", make_fatbin({{make_cubin()}}) + "stray"),
                    "unknown format");
  expect_scan_error("int main() {}", "not a 64-bit ELF file");
}

TEST(readers, limits_are_enforced) {
  auto nested = make_cubin();
  for (int depth = 0; depth < limits::max_nesting_depth; ++depth)
    nested = make_archive({{"inner", nested}});
  EXPECT_EQ(scan_single_kernel(nested).registers, 32);
  expect_scan_error(make_archive({{"inner", nested}}), "nested more than");

  const std::string longest_symbol(limits::max_name_bytes, 'x');
  EXPECT_EQ(scan_single_kernel(make_cubin({.symbol = longest_symbol})).name, longest_symbol);
  expect_scan_error(make_cubin({.symbol = longest_symbol + "x"}),
                    "symbol size 65537 exceeds the limit of 65536 bytes");

  const auto make_bundle_with_header_size = [](std::uint64_t size) {
    return make_compressed_bundle("x", 3, Compression::zstd)
        .replace(16, 8, reinterpret_cast<const char*>(&size), 8);
  };
  expect_scan_error(make_bundle_with_header_size(limits::max_image_bytes + 1),
                    "decompressed image size 4294967297 exceeds the limit");
  expect_scan_error(make_bundle_with_header_size(2),
                    "decompressed size 1 does not match header size 2");
  std::string bundles;
  while (bundles.size() < 100 * make_bundle_with_header_size(0).size())
    bundles += make_bundle_with_header_size(limits::max_image_bytes);
  expect_scan_error(bundles, "exceeds the limit of 137438953472 bytes");

  expect_scan_error(make_amd_code_object_with_note(std::string(1 << 20, '\x91')),
                    "corrupt AMDGPU metadata");
  expect_scan_error(make_zebin("    x: " + std::string(100000, '[')), "corrupt .ze_info");
}

}  // namespace
}  // namespace assay
