#include <assay/binary/nvidia/readers.hpp>

namespace assay::binary::nvidia {
namespace {

std::string_view parse_function_label(std::string_view line) {
  return line.starts_with(".text.") && line.ends_with(':') ? line.substr(6, line.size() - 7) : "";
}

void disassemble_cubin(std::string_view image, const ListingVisitor& visit) {
  const DisassemblyDirectory directory(image);
  const auto listing_path = directory.run_tool("ASSAY_NVDISASM", {"nvdisasm"},
                                               {"-c", "-ndf", directory.get_image_path()});
  DisassemblyDirectory::read_listing(listing_path, "", parse_function_label, visit);
}

}  // namespace

const Disassembler& get_nvdisasm() {
  static const Disassembler disassembler{
      .disassemble = disassemble_cubin,
      .atomic = {" ATOM.", " ATOMG.", " ATOMS.", " RED.", " REDG.", " SUATOM.", " SURED."},
      .compare_swap = {".CAS"},
      .exchange = {".EXCH"},
      .fence = {" MEMBAR."},
      .call = {" CALL.ABS"}};
  return disassembler;
}

}  // namespace assay::binary::nvidia
