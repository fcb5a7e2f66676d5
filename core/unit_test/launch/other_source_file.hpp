#pragma once

// Kernels that are compiled in another source file than their callers. Without relocatable device
// code each file has its own constant-memory buffer and its own pointer to the atomics' locks.

#include <Kokkos_Core.hpp>
#include <Kokkos_Graph.hpp>

#include <assay/probes/atomic_heavy.hpp>
#include <assay/probes/sized_functor.hpp>

template <class Space>
struct OtherSourceFile {
  using Node = Kokkos::Experimental::GraphNodeRef<Space>;
  using Sized = assay::probes::SizedFunctor<6008>;
  using Atomics = assay::probes::AtomicHeavy<Kokkos::complex<double>>;

  static void launch(const Sized& functor);
  static Node then(const Node& node, const Sized& functor);
  static Node then(const Node& node, const Atomics& functor, int count);
};
