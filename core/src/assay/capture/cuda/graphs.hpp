#pragma once

#include <cuda.h>

#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include <assay/capture/capture.hpp>

namespace assay::capture {

/// `Shape` is the parameter struct of a launch call, CUlaunchConfig or CUDA_KERNEL_NODE_PARAMS.
template <class Shape>
RawLaunch make_launch(const Shape& shape, CUfunction function) {
  return {.grid = Extents{shape.gridDimX, shape.gridDimY, shape.gridDimZ},
          .block = Extents{shape.blockDimX, shape.blockDimY, shape.blockDimZ},
          .dynamic_shared_bytes = shape.sharedMemBytes,
          .kernel = function};
}

/// Maps each executable graph to its kernel launches. The driver lists nodes only for the source
/// graph, which the program may destroy before the first launch.
class GraphKernels {
 public:
  using Launches = std::shared_ptr<const std::vector<RawLaunch>>;

  void insert(CUgraphExec executable, CUgraph graph) {
    auto launches = std::make_shared<std::vector<RawLaunch>>();
    add_nodes(graph, *launches);
    const std::lock_guard lock(m_mutex);
    m_graphs[executable] = std::move(launches);
  }

  void erase(CUgraphExec executable) {
    const std::lock_guard lock(m_mutex);
    m_graphs.erase(executable);
  }

  void clear() {
    const std::lock_guard lock(m_mutex);
    m_graphs.clear();
  }

  /// Returns null for a graph that was instantiated before the capture started.
  Launches find(CUgraphExec executable) {
    const std::lock_guard lock(m_mutex);
    const auto found = m_graphs.find(executable);
    return found != m_graphs.end() ? found->second : nullptr;
  }

 private:
  static void add_nodes(CUgraph graph, std::vector<RawLaunch>& launches) {
    std::size_t count = 0;
    cuGraphGetNodes(graph, nullptr, &count);
    std::vector<CUgraphNode> nodes(count);
    if (count == 0 || cuGraphGetNodes(graph, nodes.data(), &count) != CUDA_SUCCESS) return;
    for (auto* const node : nodes) {
      auto type = CU_GRAPH_NODE_TYPE_EMPTY;
      cuGraphNodeGetType(node, &type);
      if (type == CU_GRAPH_NODE_TYPE_KERNEL) launches.push_back(describe_kernel_node(node));
      CUgraph child = nullptr;
      if (type == CU_GRAPH_NODE_TYPE_GRAPH) cuGraphChildGraphNodeGetGraph(node, &child);
      if (child != nullptr) add_nodes(child, launches);
    }
  }

  static RawLaunch describe_kernel_node(CUgraphNode node) {
    CUDA_KERNEL_NODE_PARAMS parameters{};
    if (cuGraphKernelNodeGetParams(node, &parameters) != CUDA_SUCCESS) return {};
    auto launch = make_launch(parameters, parameters.func);
#if CUDA_VERSION >= 12030
    if (parameters.func == nullptr) launch.kernel = parameters.kern;
    const char* symbol = nullptr;  // valid while the kernel's module is loaded
    if (cuFuncGetName(&symbol, parameters.func) == CUDA_SUCCESS ||
        cuKernelGetName(&symbol, static_cast<CUkernel>(launch.kernel)) == CUDA_SUCCESS) {
      launch.symbol = symbol;
    }
#endif
    return launch;
  }

  std::mutex m_mutex;
  std::map<CUgraphExec, Launches> m_graphs;
};

}  // namespace assay::capture
