// A kernel with no Kokkos, for the forms that SYCL code takes.

#include <sycl/sycl.hpp>

struct Fill;

void fill(sycl::queue& queue, int* data) {
  queue.single_task<Fill>([=] { data[0] = 1; });
}
