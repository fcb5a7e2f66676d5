#include <assay/binary/atomics.hpp>

#include <algorithm>
#include <map>

namespace assay::binary {
namespace {

/// The counts of the instructions in one function that determine its kind of atomics.
struct InstructionCounts {
  int atomics = 0;
  int compare_swaps = 0;
  int exchanges = 0;
  int fences = 0;
  bool has_calls = false;
  bool has_undecoded = false;

  /// desul, which implements Kokkos's atomics, acquires a lock with an exchange, fences, and
  /// releases the lock with another exchange.
  Atomics classify() const {
    if (exchanges >= 2 && fences > 0) return Atomics::lock;
    return compare_swaps > 0 ? Atomics::cas_loop : atomics > 0 ? Atomics::native : Atomics::none;
  }
};

void count_line(std::string_view line, const Disassembler& patterns, InstructionCounts& counts) {
  const auto contains_any = [&](const std::vector<std::string_view>& candidates) {
    return std::ranges::any_of(candidates,
                               [&](auto pattern) { return line.find(pattern) != line.npos; });
  };
  if (contains_any(patterns.atomic)) {
    ++counts.atomics;
    counts.compare_swaps += contains_any(patterns.compare_swap) ? 1 : 0;
    counts.exchanges += contains_any(patterns.exchange) ? 1 : 0;
  }
  counts.fences += contains_any(patterns.fence) ? 1 : 0;
  counts.has_calls |= contains_any(patterns.call);
  counts.has_undecoded |= contains_any(patterns.undecoded);
}

}  // namespace

void find_atomics(const ByteRange& image, std::vector<Kernel>& kernels) {
  const auto get_disassembler = get_reader(image.format).get_disassembler;
  if (get_disassembler == nullptr || std::ranges::none_of(kernels, &Kernel::is_final)) return;
  std::map<std::string, InstructionCounts, std::less<>> functions;
  auto current = functions.end();
  const auto& disassembler = get_disassembler();
  disassembler.disassemble(image.bytes.text(), [&](std::string_view symbol, std::string_view line) {
    if (current == functions.end() || current->first != symbol)
      current = functions.try_emplace(std::string(symbol)).first;
    count_line(line, disassembler, current->second);
  });

  auto callees = functions;
  for (const auto& kernel : kernels) callees.erase(kernel.symbol);
  auto max_callee_atomics = Atomics::none;
  for (const auto& [symbol, counts] : callees) {
    max_callee_atomics =
        std::max(max_callee_atomics, counts.exchanges > 0 ? Atomics::lock : counts.classify());
  }
  for (auto& kernel : kernels) {
    const auto found = functions.find(kernel.symbol);
    if (found == functions.end() || !kernel.is_final()) continue;
    const auto& counts = found->second;
    // There is no call graph, so a kernel that makes a call may reach any callee in the image.
    if (!counts.has_undecoded && (!counts.has_calls || counts.classify() >= max_callee_atomics))
      kernel.atomics = counts.classify();
  }
}

}  // namespace assay::binary
