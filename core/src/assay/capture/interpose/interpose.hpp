#pragma once

#include <assay/support/concat.hpp>
#include <assay/support/error.hpp>

namespace assay::capture {

bool interpose_address(const char* name, void* replacement);

/// Patches the relocations of all loaded objects so that calls to the function `name` go to
/// `replacement`, as LD_PRELOAD would. Returns false if no object calls `name`. Throws Error if a
/// relocation cannot be patched.
template <class Function>
bool interpose(const char* name, Function* replacement) {
  return interpose_address(name, reinterpret_cast<void*>(replacement));
}

/// Like `interpose`, but also throws Error if no object calls `name`.
template <class Function>
void interpose_required(const char* name, Function* replacement) {
  if (!interpose(name, replacement))
    throw Error(support::concat("cannot capture launches: no loaded object calls ", name));
}

}  // namespace assay::capture
