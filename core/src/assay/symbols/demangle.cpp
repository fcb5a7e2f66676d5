#include <assay/symbols/demangle.hpp>

#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <stdexcept>

#ifdef ASSAY_HAVE_IBERTY
#define HAVE_DECL_BASENAME 1  // or libiberty.h declares one that clashes with the C library's
#include <libiberty/demangle.h>
#else
#include <cxxabi.h>
#endif

namespace assay::symbols {
namespace {

/// Returns an empty string on failure.
std::string run_demangler(const std::string& symbol) {
#ifdef ASSAY_HAVE_IBERTY
  // Back-references let a short symbol expand to a name of any size. The callback interface
  // allocates nothing, so it is safe to leave by an exception.
  constexpr std::size_t max_name_bytes = 1 << 20;
  const auto append = [](const char* chunk, std::size_t size, void* opaque) {
    auto& text = *static_cast<std::string*>(opaque);
    if (text.append(chunk, size).size() > max_name_bytes) throw std::length_error("name");
  };
  constexpr int options = DMGL_PARAMS | DMGL_ANSI | DMGL_VERBOSE | DMGL_NO_RECURSE_LIMIT;
  std::string name;
  try {
    if (cplus_demangle_v3_callback(symbol.c_str(), options, append, &name) == 0) name.clear();
  } catch (const std::length_error&) {
    return {};
  }
  return name;
#else
  const std::unique_ptr<char, decltype(&std::free)> name(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), &std::free);
  return name ? name.get() : "";
#endif
}

/// Removes the hash that makes a file-local kernel unique in relocatable code. nvcc adds it as a
/// prefix, and clang as a suffix.
std::string_view remove_file_hash(std::string_view symbol) {
  if (constexpr std::string_view prefix = "__nv_static_"; symbol.starts_with(prefix)) {
    std::uint16_t length = 0;  // of the hash, which is between two underscores
    const char* const end =
        std::from_chars(symbol.data() + prefix.size(), symbol.data() + symbol.size(), length).ptr;
    const std::size_t start = end - symbol.data() + length + 2;
    if (length > 0 && start < symbol.size()) symbol.remove_prefix(start);
  }
  for (const auto* suffix : {".intern.", ".static.", "__intern__"}) {
    symbol = symbol.substr(0, symbol.find(suffix));
  }
  return symbol;
}

}  // namespace

std::string demangle(std::string_view symbol) {
  std::string mangled(remove_file_hash(symbol));
  if (!mangled.starts_with("_Z") || mangled.size() > max_demangled_symbol_bytes) return mangled;
  auto name = run_demangler(mangled);
  if (name.empty()) return mangled;

  constexpr std::string_view type_prefix = "typeinfo name for ";  // SYCL names kernels by type
  if (name.starts_with(type_prefix)) name.erase(0, type_prefix.size());
  // nvcc puts static entities in a namespace named after a hash of the file.
  for (std::size_t index = 0; (index = name.find("_INTERNAL_", index)) != name.npos;) {
    const auto end = name.find_first_of(":<>(), ", index);
    const bool starts_identifier =
        index == 0 || std::string_view("<(&: ").find(name[index - 1]) != name.npos;
    if (starts_identifier && end != name.npos && name[end] == ':') {
      name.erase(index, end + 2 - index);
    } else {
      ++index;
    }
  }
  return name;
}

}  // namespace assay::symbols
