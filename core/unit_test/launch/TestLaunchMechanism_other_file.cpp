#include "other_source_file.hpp"

template <class ExecutionSpace>
void OtherSourceFile<ExecutionSpace>::launch(const Sized& functor) {
  Kokkos::parallel_for(Kokkos::RangePolicy<ExecutionSpace>(0, Sized::payload_bytes), functor);
}

template <class ExecutionSpace>
auto OtherSourceFile<ExecutionSpace>::then(const Node& node, const Sized& functor) -> Node {
  return node.then_parallel_for(Kokkos::RangePolicy<ExecutionSpace>(0, Sized::payload_bytes),
                                functor);
}

template <class ExecutionSpace>
auto OtherSourceFile<ExecutionSpace>::then(const Node& node, const Atomics& functor, int count)
    -> Node {
  return node.then_parallel_for(Kokkos::RangePolicy<ExecutionSpace>(0, count), functor);
}

template struct OtherSourceFile<TEST_EXECSPACE>;
