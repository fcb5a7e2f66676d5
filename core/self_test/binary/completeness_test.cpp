// A scan lists every kernel, or reports an error or a placeholder.

#include <algorithm>
#include <random>

#include "../support/samples.hpp"
#include "scan_assertions.hpp"

namespace assay {
namespace {

using namespace samples;

std::string replace_first(std::string bytes, const std::string& from, const std::string& to) {
  return bytes.replace(bytes.find(from), from.size(), to);
}

void expect_unread_row(const std::string& bytes, const char* reason) {
  SCOPED_TRACE(reason);
  const auto result = scan_bytes(bytes);
  ASSERT_THAT(result.errors, testing::IsEmpty());
  const auto& row = result.kernels.at(0);
  EXPECT_EQ(row.code, CodeKind::unread);
  EXPECT_THAT(row.name, AllOf(testing::StartsWith("(sample"), testing::HasSubstr(reason)));
}

void expect_no_rows(const std::string& bytes) {
  const auto result = scan_bytes(bytes);
  EXPECT_THAT(result.errors, testing::IsEmpty());
  EXPECT_THAT(result.kernels, testing::IsEmpty());
}

TEST(completeness, amd_notes_are_merged_and_must_cover_the_symbol_table) {
  const std::vector<std::string> symbols{"a", "b", "c"};
  EXPECT_EQ(scan_bytes(make_linked_amd_code_object(symbols, 3)).kernels.size(), 3U);
  expect_scan_error(make_linked_amd_code_object(symbols, 2), "omits the kernel of symbol c.kd");
}

TEST(completeness, nvidia_sections_and_symbols_must_agree) {
  const std::string kernel_symbol("\x12\x10\x01\x00", 4);  // st_info, st_other and st_shndx
  expect_scan_error(replace_first(make_cubin(), kernel_symbol, {"\x12\x00\x01\x00", 4}),
                    "no kernel for section .nv.constant0.k");
  expect_scan_error(replace_first(make_cubin(), kernel_symbol, {"\x10\x10\x01\x00", 4}),
                    "no function for section .text._Z4fluxPd");
  expect_scan_error(replace_first(make_cubin(), ".nv.info.k", ".nv.none.k"),
                    "kernel _Z4fluxPd has no .nv.info section");
}

TEST(completeness, intel_metadata_must_cover_the_code_sections) {
  expect_scan_error(make_elf(205, {{".text.flux", "code"}, {".ze_info", "kernels: []"}}),
                    "omits kernel flux");
  expect_scan_error(
      make_elf(205, {{".text.a", "1"}, {".text.a", "2"}, {".ze_info", "kernels: []"}}),
      "duplicate section .text.a");
}

TEST(completeness, every_entry_of_a_version_2_package_is_read) {
  const auto package = make_offload_package_v2({make_amd_code_object(), "", "BC\xc0\xde"});
  const auto kernels = scan_bytes(package).kernels;
  ASSERT_EQ(kernels.size(), 2U);
  EXPECT_EQ(kernels[0].code, CodeKind::bitcode);
  EXPECT_EQ(kernels[0].target, "gfx90a");
  EXPECT_EQ(kernels[1].name, "flux");
  expect_scan_error(std::string(package).replace(4, 1, "\3"), "unknown version 3");
  expect_scan_error(make_offload_package_v2({"other"}), "unknown format");
}

TEST(completeness, fatbin_images_beside_a_cubin_are_not_dropped) {
  expect_unread_row(make_fatbin({{make_cubin()}, {"opaque", Compression::none, 80, 64}}),
                    "unknown kind 64");
  const auto kernels =
      scan_bytes(make_fatbin({{make_cubin()}, {"opaque", Compression::none, 80, 8}})).kernels;
  EXPECT_EQ(kernels.at(0).code, CodeKind::bitcode);
  EXPECT_EQ(kernels.at(0).target, "lto_80");
}

TEST(completeness, relocatable_code_is_read_unless_nvlink_has_linked_it) {
  const std::vector<SampleSection> sections{
      {".nv_fatbin", make_fatbin({{make_cubin()}})},
      {"__nv_relfatbin", make_fatbin({{make_cubin({.symbol = "other"})}})}};
  EXPECT_EQ(scan_bytes(make_object_with_symbol(sections, "puts")).kernels.size(), 1U);
  EXPECT_EQ(
      scan_bytes(make_object_with_symbol(sections, "__cudaRegisterLinkedBinary_1")).kernels.size(),
      2U);
}

TEST(completeness, host_objects_with_unreadable_device_code_get_a_placeholder) {
  const auto image = make_fatbin({{make_cubin()}});
  const SampleSection lto_table{".gnu.lto_.symtab.1", "__cudaRegisterFatBinary"};
  expect_unread_row(make_object_with_symbol({lto_table}, "__gnu_lto_slim"), "GCC LTO object");
  expect_unread_row(make_host_object(".gnu.offload_lto_.decls", "x"), "GCC offload code");
  expect_unread_row(make_host_object(".nvFatBinSegment", "x"), "registers device code");
  expect_unread_row(make_elf(EM_X86_64, {{".hip_fatbin", image, SHT_NOBITS}}), "has no content");
  expect_unread_row(
      make_elf(EM_X86_64, {{.name = ".nv_fatbin", .content = "x", .flags = SHF_COMPRESSED}}),
      "section .nv_fatbin is compressed");
  for (const auto& embedded : {image, make_cubin(), make_amd_code_object()}) {
    expect_unread_row(
        make_elf(EM_X86_64,
                 {{.name = ".rodata", .content = "text" + embedded, .flags = SHF_ALLOC}}),
        "embedded as data in section .rodata");
  }
  expect_unread_row(make_elf(EM_NONE, {{"Intel(R) OpenCL Device Binary", "x"}}),
                    "unsupported kind");

  EXPECT_EQ(scan_single_kernel(make_elf(EM_X86_64, {lto_table, {".nv_fatbin", image}})).registers,
            32);
  expect_no_rows(make_object_with_symbol({{".gnu.lto_.symtab.1", "main"}}, "__gnu_lto_slim"));
  expect_no_rows(
      make_elf(EM_X86_64, {{".text", "x", SHT_NOBITS}, {".nv_fatbin", image, SHT_NOBITS}}));
}

TEST(completeness, unsupported_formats_get_a_placeholder_if_they_may_contain_device_code) {
  const auto wrap_in_archive = [](const std::string& content) {
    return make_archive({{"member", content}});
  };
  const auto compress = [](const std::string& content) {
    return make_compressed_bundle(content, 3, Compression::zstd).substr(32);
  };
  const auto to_32_bit = [](std::string object) { return object.replace(EI_CLASS, 1, "\1"); };
  expect_unread_row(wrap_in_archive(compress(make_cubin())), "(member): compressed file");
  expect_unread_row(wrap_in_archive("\xfd\x37zXZ"), "compressed file");
  expect_unread_row(wrap_in_archive("PK\3\4"), "file archive");
  expect_unread_row(wrap_in_archive(std::string(257, 'x') + "ustar" + '\0'), "file archive");
  expect_unread_row(wrap_in_archive("/* GNU ld script */\nGROUP ( libx.so.1 )"), "linker script");
  expect_unread_row(wrap_in_archive(to_32_bit(make_host_object(".nv_fatbin", "x"))),
                    "other than 64-bit");
  expect_unread_row(wrap_in_archive(make_thin_archive({"a.o"})), "thin archive");
  expect_unread_row(make_archive({{"libx.so.1", "text"}}), "unknown format");

  for (const auto& content : {compress("a log"), to_32_bit(make_host_object(".text", "x")),
                              std::string("INPUT = 1"), std::string("{\"schema\": 1}")})
    expect_no_rows(wrap_in_archive(content));
}

TEST(completeness, ocloc_archives_give_only_their_zebins) {
  const auto wrap_in_archive = [](const std::string& name, const std::string& content) {
    return make_host_object("__CLANG_OFFLOAD_BUNDLE__sycl-spir64_gen",
                            make_archive({{name, content}, {"64.pvc", make_zebin()}}));
  };
  EXPECT_EQ(scan_single_kernel(wrap_in_archive("pad_0", "        ")).target, "pvc");
  EXPECT_EQ(scan_single_kernel(wrap_in_archive("generic_ir", make_elf(EM_NONE, {}))).target, "pvc");
  expect_unread_row(wrap_in_archive("64.dg1", "other"), "(64.dg1): unknown format");
}

TEST(completeness, archive_members_are_found_and_checked_against_the_index) {
  EXPECT_EQ(scan_single_kernel(make_archive({{"#1/4", "a.cu" + make_cubin()}})).file,
            "sample(a.cu)");
  const std::string index("\0\0\0\1\0\0\0\x4c", 8);  // one symbol, in the member at offset 76
  const auto indexed = make_archive({{"", index}, {"a.o", make_cubin()}});
  EXPECT_EQ(scan_single_kernel(indexed).registers, 32);
  expect_scan_error(indexed.substr(0, 76), "index lists a member at offset 76");
}

TEST(completeness, removing_a_byte_range_never_loses_a_kernel_silently) {
  std::mt19937 random(11);
  auto files = samples::make_all_formats();
  // Bare SPIR-V has no size field, so a module that lacks a whole entry point is still valid.
  std::erase_if(files, [](const auto& file) { return file.first == "spirv"; });
  files.emplace_back("notes", make_linked_amd_code_object({"a", "b", "c"}, 3));
  files.emplace_back(
      "images", make_fatbin({{make_cubin()}, {make_cubin({.symbol = "b"}), Compression::zstd}}));
  files.emplace_back("entries",
                     make_offload_package_v2({make_amd_code_object(), make_amd_code_object(1)}));
  for (const auto& [format, bytes] : files) {
    const auto expected_count = scan_bytes(bytes).kernels.size();
    ASSERT_GT(expected_count, 0U) << format;
    for (int iteration = 0; iteration < 300; ++iteration) {
      const auto offset = random() % bytes.size();
      const auto size = 1 + random() % 64;
      const auto result = scan_bytes(std::string(bytes).erase(offset, size));
      ASSERT_TRUE(!result.errors.empty() || result.kernels.size() >= expected_count ||
                  std::ranges::any_of(result.kernels, &Kernel::is_placeholder))
          << format << " without " << size << " bytes at " << offset;
    }
  }
}

}  // namespace
}  // namespace assay
