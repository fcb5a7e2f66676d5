// The metrics of Intel kernels. The graphics compiler's zeinfo.md describes `.ze_info`.

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <array>
#include <unordered_map>

#include <assay/binary/container/elf.hpp>
#include <assay/binary/intel/readers.hpp>
#include <assay/support/text.hpp>

namespace assay::binary::intel {

using support::concat;
using support::escape_control_characters;

namespace {

/// Returns ocloc's name for the device, or else its version, which `ocloc -device` also accepts.
std::string read_target(const ElfFile& elf) {
  struct Device {
    std::uint32_t architecture, release;
    const char* name;
  };
  constexpr std::array<Device, 8> devices{{{12, 0, "tgllp"},
                                           {12, 10, "dg1"},
                                           {12, 55, "dg2-g10"},
                                           {12, 56, "dg2-g11"},
                                           {12, 60, "pvc"},
                                           {12, 61, "pvc-vg"},
                                           {20, 1, "bmg-g21"},
                                           {20, 4, "lnl-m"}}};
  constexpr std::uint32_t product_config_note = 6;
  const auto notes = elf.find_notes("IntelGT", product_config_note);
  if (notes.empty()) return "spir64_gen";
  const auto config = notes.front().read_u32(0);
  const auto architecture = config >> 22;
  const auto release = config >> 14 & 0xff;
  for (const auto& device : devices) {
    if (device.architecture == architecture && device.release == release) return device.name;
  }
  return concat(architecture, ".", release, ".", config & 0x3f);
}

/// Returns the value of `key`, or 0 if `map` does not have it.
std::int64_t read_integer(const YAML::Node& map, const char* key) {
  const auto node = map[key];
  return node ? node.as<std::uint32_t>() : 0;
}

void set_private_memory(Kernel& kernel, const YAML::Node& node) {
  // Sizes are for each hardware thread, which runs `lane_count` work-items.
  const auto lane_count = *kernel.warp_size;
  const auto environment = node["execution_env"];
  auto spill_size = read_integer(environment, "spill_size");
  const auto recorded_size = read_integer(environment, "private_size") + spill_size;
  std::int64_t buffer_size = 0;
  bool has_mixed_buffer = false;
  for (const auto& buffer : node["per_thread_memory_buffers"]) {
    const auto size = read_integer(buffer, "size");
    const auto usage = buffer["usage"].as<std::string>();
    buffer_size += buffer["is_simt_thread"].as<bool>(false) ? size * lane_count : size;
    if (usage == "spill_fill_space") spill_size = std::max(spill_size, size);
    has_mixed_buffer |= usage == "single_space";
  }
  const auto divide_among_lanes = [&](std::int64_t size) {
    return (size + lane_count - 1) / lane_count;
  };
  const bool has_stack_calls = environment["has_stack_calls"].as<bool>(false);
  // With stack calls, the recorded size is a default that the compiler reserves, and not a bound.
  if (!has_stack_calls)
    kernel.private_bytes = divide_among_lanes(recorded_size > 0 ? recorded_size : buffer_size);
  // Older compilers record only the buffers, and callees keep their spills on the call stack.
  if (spill_size == 0 && (has_stack_calls || (recorded_size == 0 && has_mixed_buffer))) return;
  kernel.spill_bytes = divide_among_lanes(spill_size);
  kernel.spills = spill_size > 0;
}

void set_metrics(Kernel& kernel, const YAML::Node& node) {
  const auto environment = node["execution_env"];
  kernel.registers = environment["grf_count"].as<std::uint16_t>();
  kernel.warp_size = environment["simd_size"].as<std::uint16_t>();
  if (kernel.warp_size == 0) throw Error("corrupt .ze_info: simd_size is 0");
  kernel.static_shared_bytes = read_integer(environment, "slm_size");
  if (const auto extents = environment["required_work_group_size"]) {
    std::int64_t threads = 1;
    for (int axis = 0; axis < 3; ++axis) threads *= extents[axis].as<std::uint16_t>();
    if (threads > 0) kernel.launch_bound_threads = threads;
  }
  kernel.argument_bytes = 0;
  for (const auto& argument : node["payload_arguments"]) {
    kernel.argument_bytes = std::max(
        *kernel.argument_bytes, read_integer(argument, "offset") + read_integer(argument, "size"));
  }
  set_private_memory(kernel, node);
}

/// Each kernel has the section `.text.NAME`, and device functions share the section `.text`.
std::unordered_map<std::string_view, const Section*> index_kernel_sections(const ElfFile& elf) {
  std::unordered_map<std::string_view, const Section*> sections;
  for (const auto& section : elf.get_sections()) {
    if (section.name.starts_with(".text.") &&
        !sections.emplace(section.name.substr(6), &section).second)
      throw Error(concat("corrupt: duplicate section ", escape_control_characters(section.name)));
  }
  if (SymbolTable::find_table(elf) == nullptr) return sections;
  const SymbolTable symbols(elf);
  for (std::uint64_t i = 0; i < symbols.size(); ++i) {
    if (!symbols.is_function(i) || symbols.get_section_index(i) == 0) continue;
    const auto name = elf.get_section(symbols.get_section_index(i)).name;
    if (name != ".text" && !name.starts_with(".text."))
      throw Error(concat("corrupt: symbol ", escape_control_characters(symbols.get_name(i)),
                         " has no code section"));
  }
  return sections;
}

}  // namespace

void read_zebin(const ByteRange& image, KernelList& list) try {
  const ElfFile elf(image.bytes);
  const auto* info = elf.find_section(".ze_info");
  if (info == nullptr) throw Error("an Intel image has no .ze_info: it is corrupt, or not a zebin");
  enforce_size_limit(".ze_info", info->sh_size, max_metadata_bytes);
  auto code = index_kernel_sections(elf);
  const auto target = read_target(elf);
  auto text = elf.get_content(*info).text();
  // What follows the kernels only names their arguments, and is a third of the text.
  text = text.substr(0, text.find("\nkernels_misc_info:", text.find("\nkernels:")));
  const auto document = YAML::Load(std::string(text.substr(0, text.find('\0'))));
  for (const auto& node : document["kernels"]) {
    const auto symbol = node["name"].as<std::string>();
    const auto section = code.extract(symbol);
    if (section.empty())
      throw Error(concat("corrupt: .ze_info lists kernel ", escape_control_characters(symbol),
                         ", which has no code"));
    if (symbol == "Intel_Symbol_Table_Void_Program") continue;  // contains only device functions
    auto& kernel = list.add(symbol, target, CodeKind::machine);
    kernel.code_bytes = elf.get_content(*section.mapped()).size();
    set_metrics(kernel, node);
  }
  code.erase("Intel_Symbol_Table_Void_Program");
  if (!code.empty())
    throw Error(
        concat("corrupt: .ze_info omits kernel ", escape_control_characters(code.begin()->first)));
} catch (const YAML::Exception& error) {
  throw Error(concat("corrupt .ze_info: ", error.what()));
}

}  // namespace assay::binary::intel
