// The layout of these sections is not published; the names are those of `cuobjdump -elf`.

#include <assay/binary/nvidia/cubin_metadata.hpp>

#include <algorithm>

#include <assay/support/text.hpp>

namespace assay::binary::nvidia {

using support::concat;

namespace {

enum CubinAttribute : std::uint8_t {
  max_threads = 0x05,
  reqntid = 0x10,
  frame_size = 0x11,
  min_stack_size = 0x12,
  cbank_param_size = 0x19,
  regcount = 0x2f,
  cuda_api_version = 0x37,
  num_barriers = 0x4c,
  annotations = 0x55,
};

/// Calls `visit` with the id and the value of each attribute of a section.
template <class Visitor>
void for_each_attribute(Bytes section, Visitor visit) {
  constexpr int sized_format = 4;  // other formats store the value in two bytes
  for (std::uint64_t offset = 0; offset < section.size();) {
    const bool is_sized = section.read_u8(offset) == sized_format;
    const auto value = is_sized ? section.slice(offset + 4, section.read_u16(offset + 2))
                                : section.slice(offset + 2, 2);
    visit(section.read_u8(offset + 1), value);
    offset += 4 + (is_sized ? value.size() : 0);
  }
}

void read_function_attributes(Bytes section, CubinFunction& function) {
  function.has_attributes = true;
  for_each_attribute(section, [&](int id, Bytes value) {
    if (id == max_threads || id == reqntid) {
      function.max_threads =
          std::int64_t{value.read_u16(0)} * value.read_u16(4) * value.read_u16(8);
    }
    if (id == cbank_param_size) function.argument_bytes = value.read_u16(0);
    if (id == cuda_api_version) function.toolkit_version = value.read_u32(0);
    if (id == num_barriers) function.barriers = value.read_u8(0);
    if (id != annotations) return;
    constexpr std::uint32_t spill_or_refill = 1;
    for (std::uint64_t offset = 0; offset + 8 <= value.size(); offset += 8) {
      function.spill_instructions += value.read_u32(offset) == spill_or_refill ? 1 : 0;
    }
  });
}

/// Finds functions by the index of their symbol or of their code's section.
class FunctionIndex {
 public:
  std::vector<CubinFunction> functions;

  FunctionIndex(const ElfFile& elf, const SymbolTable& symbols)
      : m_by_section(elf.get_sections().size(), no_index) {
    constexpr int entry_flag = 0x10;
    for (std::uint32_t i = 0; i < symbols.size(); ++i) {
      if (!symbols.is_function(i)) continue;
      const auto section = symbols.get_section_index(i);
      const bool is_kernel = (symbols.at(i).st_other & entry_flag) != 0 && section != 0;
      // A function that ptxas placed inside a kernel's section does not own that section.
      const bool starts_section =
          symbols.at(i).st_value == 0 && section != 0 && section < m_by_section.size();
      if (starts_section && (is_kernel || m_by_section[section] == no_index)) {
        m_by_section[section] = functions.size();
      }
      functions.push_back({.symbol = i, .section = section, .is_kernel = is_kernel});
    }
  }

  CubinFunction* find_by_symbol(std::uint32_t symbol) {
    const auto found = std::ranges::lower_bound(functions, symbol, {}, &CubinFunction::symbol);
    return found != functions.end() && found->symbol == symbol ? &*found : nullptr;
  }

  CubinFunction* find_by_section(std::uint32_t section) {
    const bool found = section < m_by_section.size() && m_by_section[section] != no_index;
    return found ? &functions[m_by_section[section]] : nullptr;
  }

 private:
  static constexpr auto no_index = ~std::size_t{0};
  std::vector<std::size_t> m_by_section;
};

void read_module_attributes(Bytes section, FunctionIndex& index) {
  for_each_attribute(section, [&](int id, Bytes value) {
    if (id != regcount && id != frame_size && id != min_stack_size) return;
    auto* const function = index.find_by_symbol(value.read_u32(0));
    constexpr std::uint32_t unbounded = 0xffffffff;
    if (function == nullptr || value.read_u32(4) == unbounded) return;
    if (id == regcount) function->registers = value.read_u32(4);
    if (id == frame_size) function->frame_bytes = value.read_u32(4);
    if (id == min_stack_size) function->stack_bytes = value.read_u32(4);
  });
}

/// Four lists of pairs, each after a pair (0, -n): direct calls, functions whose address is taken,
/// calls through a pointer, and functions that take an address.
void read_call_graph(Bytes section, FunctionIndex& index) {
  constexpr int direct = -1;
  constexpr int indirect = -3;
  int list = direct;
  for (std::uint64_t offset = 0; offset < section.size(); offset += 8) {
    if (section.read_u32(offset) == 0) list = section.read<std::int32_t>(offset + 4);
    auto* const caller = index.find_by_symbol(section.read_u32(offset));
    if (caller == nullptr || (list != direct && list != indirect)) continue;
    caller->has_calls = true;
    auto* const callee =
        list == direct ? index.find_by_symbol(section.read_u32(offset + 4)) : nullptr;
    if (callee == nullptr) {
      caller->has_indirect_call = true;
    } else {
      callee->callers.push_back(caller - index.functions.data());
    }
  }
}

void analyze_stacks(const ElfFile& elf, const SymbolTable& symbols, FunctionIndex& index) {
  const int architecture = read_cubin_architecture(elf);
  const bool can_decode = architecture >= min_decoded_architecture;
  for (const auto& function : index.functions) {
    auto* const owner = index.find_by_section(function.section);
    const auto offset = symbols.at(function.symbol).st_value;
    if (owner == nullptr || offset == 0) continue;
    owner->subroutine_offsets.push_back(offset);
    // Any subroutine except the compiler's intrinsics could be recursive.
    if (!can_decode && !Bytes(symbols.get_name(function.symbol)).contains("$__internal") &&
        !Bytes(symbols.get_name(function.symbol)).contains("$__cuda_"))
      owner->stack_use.has_unbounded_call = true;
  }
  // Section order, unlike symbol order, reads the image sequentially.
  for (std::uint32_t i = 0; can_decode && i < elf.get_sections().size(); ++i) {
    auto* const function = index.find_by_section(i);
    if (function == nullptr) continue;
    std::ranges::sort(function->subroutine_offsets);
    function->stack_use =
        analyze_stack_use(elf.get_content(elf.get_section(i)), function->subroutine_offsets,
                          architecture, function->is_kernel);
  }
}

/// Each code section needs a function symbol, and each parameter bank a kernel symbol.
void require_section_owner(const Section& section, const CubinFunction* owner,
                           bool must_be_kernel) {
  if (owner != nullptr && (owner->is_kernel || !must_be_kernel)) return;
  throw Error(concat("corrupt: the symbol table has no ", must_be_kernel ? "kernel" : "function",
                     " for section ", support::escape_control_characters(section.name)));
}

}  // namespace

std::vector<CubinFunction> read_cubin_functions(const ElfFile& elf, const SymbolTable& symbols) {
  FunctionIndex index(elf, symbols);
  for (const auto& section : elf.get_sections()) {
    if (section.name == ".nv.info") read_module_attributes(elf.get_content(section), index);
    if (section.name == ".nv.callgraph") read_call_graph(elf.get_content(section), index);
    auto* const owner = index.find_by_section(section.sh_info);
    if (section.name.starts_with(".text."))
      require_section_owner(section, index.find_by_section(&section - elf.get_sections().data()),
                            false);
    if (section.name.starts_with(".nv.constant0.")) require_section_owner(section, owner, true);
    if (owner == nullptr) continue;
    const auto size = static_cast<std::uint32_t>(section.sh_size);
    if (section.name.starts_with(".nv.info."))
      read_function_attributes(elf.get_content(section), *owner);
    if (section.name.starts_with(".nv.shared.")) owner->shared_bytes = size;
    if (section.name.starts_with(".nv.local.")) owner->local_bytes = size;
  }
  for (const auto& function : index.functions) {
    if (function.is_kernel && !function.has_attributes)
      throw Error(concat("corrupt: kernel ",
                         support::escape_control_characters(symbols.get_name(function.symbol)),
                         " has no .nv.info section"));
  }
  analyze_stacks(elf, symbols, index);
  return std::move(index.functions);
}

// The flags are laid out as in LLVM's ELF.h, which changes with version 8 of the ABI.
int read_cubin_architecture(const ElfFile& elf) {
  return static_cast<int>(
      elf.get_header().e_flags >> (elf.get_header().e_ident[EI_ABIVERSION] >= 8 ? 8 : 0) & 0xff);
}

std::string read_cubin_target(const ElfFile& elf) {
  bool is_architecture_specific =
      (elf.get_header().e_flags & (elf.get_header().e_ident[EI_ABIVERSION] >= 8 ? 0x8 : 0x800)) !=
      0;
  if (const auto* compatibility = elf.find_section(".nv.compat")) {
    for_each_attribute(elf.get_content(*compatibility), [&](int id, Bytes value) {
      constexpr int accelerator_target = 9;
      if (id == accelerator_target) is_architecture_specific = value.read_u8(0) != 0;
    });
  }
  return concat("sm_", read_cubin_architecture(elf), is_architecture_specific ? "a" : "");
}

}  // namespace assay::binary::nvidia
