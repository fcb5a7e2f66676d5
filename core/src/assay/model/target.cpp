#include <assay/model/target.hpp>

#include <algorithm>
#include <charconv>
#include <map>
#include <set>

#include <assay/support/concat.hpp>
#include <assay/support/text.hpp>

namespace assay::model {

using support::concat;
using support::matches_pattern;

namespace {

/// 90 for `sm_90a`, `compute_90` and `lto_90`. 0 if `target` is not NVIDIA's.
int parse_nvidia_architecture(std::string_view target) {
  if (!target.starts_with("sm_") && !target.starts_with("compute_") && !target.starts_with("lto_"))
    return 0;
  int architecture = 0;
  std::from_chars(target.data() + target.find('_') + 1, target.data() + target.size(),
                  architecture);
  return architecture;
}

/// Whether `pattern` matches a target that starts with `prefix`.
bool may_match_prefix(std::string_view pattern, std::string_view prefix) {
  const auto wildcard_index = pattern.find('*');
  return pattern.starts_with(prefix) ||
         (wildcard_index != pattern.npos && prefix.starts_with(pattern.substr(0, wildcard_index)));
}

bool may_run_on_nvidia_device(std::string_view pattern, std::string_view target, int architecture) {
  // Suffix `a` restricts code to one architecture. A cubin, or suffix `f`, to one major version.
  const bool is_major_specific = target.starts_with("sm_") || target.ends_with('f');
  const auto can_run = [&](int device) {
    if (target.ends_with('a')) return device == architecture;
    return device >= architecture && (!is_major_specific || device / 10 == architecture / 10);
  };
  if (!may_match_prefix(pattern, "sm_")) return false;
  if (pattern.find('*') == pattern.npos) return can_run(parse_nvidia_architecture(pattern));
  constexpr int max_architecture = 199;
  for (int device = std::max(architecture, 0); device <= max_architecture; ++device) {
    if (can_run(device) && (matches_pattern(pattern, concat("sm_", device)) ||
                            matches_pattern(pattern, concat("sm_", device, "a"))))
      return true;
  }
  return false;
}

/// `gfx10-3-generic` runs on gfx103x, and `gfx11-generic` on gfx11xx.
bool may_run_generic_amd_code(std::string_view pattern, std::string_view target) {
  std::string family(target.substr(0, target.find("-generic")));
  if (family == "gfx9-4" && may_match_prefix(pattern, "gfx95")) return true;
  if (family == "gfx9") family = "gfx90";
  std::erase(family, '-');
  return may_match_prefix(pattern, family);
}

bool has_machine_code(const Kernel& kernel) {
  return kernel.is_final() || kernel.code == CodeKind::relocatable;
}

Kernel make_ptx_row(const Kernel& kernel) {
  Kernel row;
  row.symbol = kernel.symbol;
  row.name = kernel.name;
  row.target = concat("compute_", *kernel.ptx_architecture);
  row.launch_mechanism = kernel.launch_mechanism;
  row.variant = kernel.variant;
  row.file = kernel.file;
  row.copies = kernel.copies;
  row.code = CodeKind::ptx;
  row.configuration = kernel.configuration;
  return row;
}

}  // namespace

std::string_view get_base_target(std::string_view target) {
  const bool nvidia = target.starts_with("sm_") || target.starts_with("compute_");
  if (nvidia && (target.ends_with('a') || target.ends_with('f'))) target.remove_suffix(1);
  return target.substr(0, target.find(':'));
}

bool matches_target(std::string_view pattern, std::string_view target) {
  return matches_pattern(pattern, target) || matches_pattern(pattern, get_base_target(target));
}

bool may_run_on_target(std::string_view pattern, std::string_view target) {
  if (target == unknown_target || matches_target(pattern, target)) return true;
  if (const auto architecture = parse_nvidia_architecture(target))
    return may_run_on_nvidia_device(pattern, target, architecture);
  if (target.starts_with("nvptx")) return may_match_prefix(pattern, "sm_");
  if (target.starts_with("amdgcn")) return may_match_prefix(pattern, "gfx");
  if (target.starts_with("gfx")) {
    if (target.find("-generic") != target.npos) return may_run_generic_amd_code(pattern, target);
    return target ==
           get_base_target(pattern);  // code with no stated feature runs with either setting
  }
  // AMD's runtime also compiles SPIR-V, from bundle entries whose triple is spirv64.
  if (target.starts_with("spirv")) return !pattern.starts_with("sm_");
  return target.starts_with("spir") && !pattern.starts_with("sm_") && !pattern.starts_with("gfx");
}

std::vector<Kernel> find_fallback_kernels(std::string_view pattern,
                                          std::span<const Kernel> kernels) {
  std::vector<Kernel> fallbacks;
  if (pattern == "*") return fallbacks;
  std::map<std::string, bool> compatibility_cache;
  const auto is_compatible = [&](const std::string& target) {
    const auto [entry, is_new] = compatibility_cache.try_emplace(target);
    if (is_new) entry->second = may_run_on_target(pattern, target);
    return entry->second;
  };
  using Key = std::pair<std::string_view, std::string_view>;
  std::set<Key> covered_symbols;
  std::map<Key, int> newest_architectures;  // of compatible machine code
  for (const auto& kernel : kernels) {
    if (!has_machine_code(kernel) || !is_compatible(kernel.target)) continue;
    const Key key(kernel.symbol, kernel.configuration);
    if (matches_target(pattern, kernel.target)) covered_symbols.insert(key);
    auto& newest = newest_architectures[key];
    newest = std::max(newest, parse_nvidia_architecture(kernel.target));
  }
  for (const auto& kernel : kernels) {
    if (matches_target(pattern, kernel.target)) continue;
    const Key key(kernel.symbol, kernel.configuration);
    if (!has_machine_code(kernel)) {
      if (is_compatible(kernel.target)) fallbacks.push_back(kernel);
    } else if (const auto newest = newest_architectures.find(key);
               newest != newest_architectures.end()) {
      if (is_compatible(kernel.target) && !covered_symbols.contains(key) &&
          parse_nvidia_architecture(kernel.target) == newest->second)
        fallbacks.push_back(kernel);
    } else if (kernel.ptx_architecture &&
               is_compatible(concat("compute_", *kernel.ptx_architecture)) &&
               covered_symbols.insert(key).second) {
      fallbacks.push_back(make_ptx_row(kernel));
    }
  }
  return fallbacks;
}

}  // namespace assay::model
