#pragma once

namespace mock {

struct Kernel {
  const char* symbol;
  int registers;
  int max_threads;
};

void cuda_launch(const Kernel& kernel, unsigned threads, unsigned blocks = 1);

/// Launches a graph of two nodes, of 32 and 64 threads.
void cuda_graph(const Kernel& kernel, int launches);

}  // namespace mock
