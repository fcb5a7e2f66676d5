#include <assay/binary/amd/readers.hpp>

namespace assay::binary::amd {
namespace {

std::string_view parse_function_label(std::string_view line) {
  const auto start = line.find(" <") + 2;
  return line.ends_with(">:") && start > 2 ? line.substr(start, line.size() - start - 2) : "";
}

void disassemble_code_object(std::string_view image, const ListingVisitor& visit) {
  std::vector<std::string> programs;  // newest first: an old version cannot decode new GPUs
  for (int version = 30; version >= 17; --version)
    programs.push_back(support::concat("llvm-objdump-", version));
  programs.emplace_back("llvm-objdump");
  const DisassemblyDirectory directory(image);
  const auto listing_path =
      directory.run_tool("ASSAY_LLVM_OBJDUMP", programs, {"-d", directory.get_image_path()});
  // A comment may contain the symbol of a branch target, which could match an instruction pattern.
  DisassemblyDirectory::read_listing(listing_path, "", parse_function_label,
                                     [&](std::string_view symbol, std::string_view line) {
                                       visit(symbol, line.substr(0, line.find("//")));
                                     });
}

}  // namespace

const Disassembler& get_llvm_objdump() {
  static const Disassembler disassembler{
      .disassemble = disassemble_code_object,
      .atomic = {"_atomic_", "\tds_add", "\tds_sub", "\tds_rsub", "\tds_inc", "\tds_dec",
                 "\tds_min", "\tds_max", "\tds_and", "\tds_or", "\tds_xor", "\tds_pk_add",
                 "\tds_cmpst", "\tds_wrxchg", "\tds_storexchg"},
      .compare_swap = {"cmpswap", "ds_cmpst"},
      .exchange = {"atomic_swap", "xchg"},
      .fence = {"\tbuffer_wb", "\tbuffer_inv", "\tbuffer_gl", "\tglobal_inv", "\tglobal_wb"},
      .call = {"\ts_swappc", "\ts_swap_pc"},
      .undecoded = {"\t.long", "<unknown>"}};
  return disassembler;
}

}  // namespace assay::binary::amd
