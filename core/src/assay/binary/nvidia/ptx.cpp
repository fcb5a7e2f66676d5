// The kernels of a PTX module, which has no metrics until the driver compiles it.

#include <algorithm>

#include <assay/binary/nvidia/readers.hpp>

namespace assay::binary::nvidia {
namespace {

/// Returns the first identifier in `text`.
std::string_view parse_ptx_operand(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  return text.substr(0, text.find_first_of(std::string_view(" \t\r\n(,{;\0", 9)));
}

/// Calls `visit` with the operand of each use of a directive outside comments and strings, until
/// `visit` returns false.
template <class Visitor>
void for_each_ptx_directive(std::string_view text, std::string_view directive, Visitor visit) {
  for (const void* found = nullptr;
       (found = memmem(text.data(), text.size(), directive.data(), directive.size())) != nullptr;) {
    const auto before = text.substr(0, static_cast<const char*>(found) - text.data());
    const auto line = before.substr(before.rfind('\n') + 1);
    text.remove_prefix(before.size() + directive.size());
    if (line.find("//") != line.npos || line.find('"') != line.npos ||
        text.find_first_of(" \t\r\n") != 0)
      continue;
    if (!visit(parse_ptx_operand(text))) return;
  }
}

}  // namespace

void read_ptx(const ByteRange& image, KernelList& list) {
  std::string target;
  for_each_ptx_directive(image.bytes.text(), ".target", [&](std::string_view operand) {
    target = support::concat("compute_", operand.substr(operand.find('_') + 1));
    return false;
  });
  if (target.empty()) throw Error("corrupt PTX: no .target directive");
  for_each_ptx_directive(image.bytes.text(), ".entry", [&](std::string_view symbol) {
    list.add(symbol, target, CodeKind::ptx);
    return true;
  });
}

std::uint64_t get_ptx_size(Bytes bytes) { return std::min(bytes.text().find('\0'), bytes.size()); }

}  // namespace assay::binary::nvidia
