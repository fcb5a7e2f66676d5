// Graphs have a separate launch mechanism, and their nodes can come from several source files.

#include "../common/shapes.hpp"
#include "../common/sized_runs.hpp"
#include "other_source_file.hpp"

namespace {

using Other = OtherSourceFile<Space>;
using OtherRun = SizedRun<sizeof(Other::Sized)>;

template <class Build>
void submit_graph(const Build& build, int submit_count = 1) {
  auto graph = Kokkos::Experimental::create_graph<Space>(build);
  for (int submission = 0; submission < submit_count; ++submission) graph.submit(Space());
  Space().fence();
}

template <std::size_t Bytes>
void check_graph_of_size() {
  point(text("bytes=", Bytes), [] {
    const SizedRun<Bytes> first(1), sibling(2), successor(3);
    submit_graph([&](const auto& root) {
      const auto add = [](const auto& node, const auto& run) {
        return node.then_parallel_for(Range<>(0, run.count), run.functor);
      };
      add(Kokkos::Experimental::when_all(add(root, first), add(root, sibling)), successor);
    });
    for (const auto* run : {&first, &sibling, &successor}) run->expect_intact();
  });
}

TEST(TEST_CATEGORY, graph_functor_bytes_arrive) {
  check_graph_of_size<small_functor_bytes>();
  check_graph_of_size<1024>();
  check_graph_of_size<medium_functor_bytes>();
  check_graph_of_size<large_functor_bytes>();
}

/// Order matters: values[i] becomes 3 * values[i] + step.
struct Horner {
  int64_t* values;
  int64_t step;
  KOKKOS_FUNCTION void operator()(int64_t i) const { values[i] = 3 * values[i] + step + i; }
};

/// Adds three consecutive arrays to a fourth.
struct AddThree {
  int64_t* values;
  int64_t n;
  KOKKOS_FUNCTION void operator()(int64_t i) const {
    values[3 * n + i] += values[i] + values[n + i] + values[2 * n + i];
  }
};

TEST(TEST_CATEGORY, graph_nodes_run_once_and_in_order) {
  constexpr int64_t n = 100003;
  point("join of three submitted twice", [] {
    const Buffer<int64_t> values(4 * n);
    submit_graph(
        [&](const auto& root) {
          const auto branch = [&](int k) {
            return root.then_parallel_for(Range<>(0, n), Horner{values.data() + k * n, k + 1});
          };
          Kokkos::Experimental::when_all(branch(0), branch(1), branch(2))
              .then_parallel_for(Range<>(0, n), AddThree{values.data(), +n});
        },
        2);
    const auto expected = [](int64_t index) {
      return index / n < 3 ? 4 * (index / n + 1 + index % n) : 5 * (6 + 3 * (index % n));
    };
    expect_each("values", expected, values.to_host());
  });
  point("chain submitted twice", [] {
    const Buffer<int64_t> values(n);
    submit_graph(
        [&](const auto& root) {
          root.then_parallel_for(Range<>(0, n), Horner{values.data(), 1})
              .then_parallel_for(Range<>(0, n), Horner{values.data(), 2});
        },
        2);
    expect_each("values", [](int64_t i) { return 10 * (3 * (1 + i) + 2 + i); }, values.to_host());
  });
  const auto reduction = []<class Shape>(Shape) {
    point(text("reduce ", Shape::name), [] {
      const VisitLog log(n);
      const Buffer<int64_t> sum(1);
      const Kokkos::View<int64_t, Space> result(sum.data());
      submit_graph([&](const auto& root) {
        root.then_parallel_reduce(Shape::make_policy(n), make_functor<Shape>(Series(), log),
                                  result);
      });
      log.expect_each_once();
      expect_value("sum", Series::get_prefix_sum(n), sum.to_host()[0]);
    });
  };
  reduction(OverRange<>());
  reduction(OverMDRange<>());
  reduction(OverTeams<>());
}

TEST(TEST_CATEGORY, launches_across_source_files) {
  // First, so that no earlier launch from that file has set up its locks.
  point("graph with locking atomics", [] {
    constexpr int count = 1000;
    const Buffer<Kokkos::complex<double>> bins(count);
    const Other::Atomics probe{bins.data(), count};
    submit_graph([&](const auto& root) { Other::then(root, probe, count); });
    expect_values("bins", probe.reference(count), bins.to_host());
  });
  point("alternating", [] {
    const SizedRun<medium_functor_bytes> local(1), second_local(2);
    const OtherRun external(3), second_external(4);
    Kokkos::parallel_for(Range<>(0, local.count), local.functor);
    Other::launch(external.functor);
    Kokkos::parallel_for(Range<>(0, local.count), second_local.functor);
    Other::launch(second_external.functor);
    for (const auto* run : {&local, &second_local}) run->expect_intact();
    for (const auto* run : {&external, &second_external}) run->expect_intact();
  });
  point("graph", [] {
    const SizedRun<medium_functor_bytes> local(1);
    const OtherRun external(2);
    submit_graph([&](const auto& root) {
      Other::then(root, external.functor).then_parallel_for(Range<>(0, local.count), local.functor);
    });
    local.expect_intact();
    external.expect_intact();
  });
}

}  // namespace
