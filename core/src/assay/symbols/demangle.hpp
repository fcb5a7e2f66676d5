#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace assay::symbols {

/// Longer symbols stay mangled, because the demangler's stack grows with their length.
inline constexpr std::size_t max_demangled_symbol_bytes = 16 << 10;

/// Returns the C++ name of a kernel symbol, without the file hashes that differ between builds.
/// A symbol that cannot be demangled is returned unchanged.
std::string demangle(std::string_view symbol);

}  // namespace assay::symbols
