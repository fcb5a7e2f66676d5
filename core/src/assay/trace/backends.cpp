#include <assay/trace/backends.hpp>

#include <cstring>
#include <filesystem>

#include <assay/capture/loaded_library.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/error.hpp>

namespace assay::trace {

using support::concat;

namespace {

const Module* load_module(const Backend& backend) {
  if (backend.runtime.empty()) throw Error("cannot capture launches on this backend");
  if (capture::find_loaded_library(backend.runtime) == nullptr)
    throw Error(concat("cannot capture launches: the program has not loaded ", backend.runtime));
  Dl_info self{};
  dladdr(&backends, &self);
  const auto path = std::filesystem::canonical(self.dli_fname)
                        .replace_filename(concat("libassay-trace-", backend.name, ".so"));
  if (!std::filesystem::exists(path)) {
    throw Error(concat("cannot capture launches: ", path.string(), " is missing",
                       backend.name == "cuda" ? "; build Assay where CMake finds CUPTI" : ""));
  }
  void* const library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* const module = library != nullptr ? dlsym(library, "assay_trace_module") : nullptr;
  if (module == nullptr)
    throw Error(concat("cannot capture launches: ", dlerror(), "; check LD_LIBRARY_PATH"));
  return static_cast<const Module*>(module);
}

}  // namespace

void Backend::start(capture::Sink sink, TimeSink time_sink) try {
  if (on_host) return;
  module = load_module(*this);
  module->start(sink);
  if (time_sink == nullptr) return;
  if (module->start_timing == nullptr)
    throw Error("cannot time kernels on this backend; run without --time and ASSAY_TRACE_TIME");
  module->start_timing(time_sink);
  timed = true;
} catch (const std::exception& error) {
  problem = strdup(concat(name, ": ", error.what()).c_str());  // needed until the process ends
}

}  // namespace assay::trace
