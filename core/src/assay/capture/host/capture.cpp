// A Kokkos with only host backends has no runtime to intercept.

#include <assay/capture/capture.hpp>

namespace assay::capture {

void start(Sink /*sink*/) {}
void stop() {}

}  // namespace assay::capture
