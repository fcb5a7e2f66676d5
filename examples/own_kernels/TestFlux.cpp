// Compiled once for each backend of Kokkos.

#include <assay/assay.hpp>

namespace {

using Cells = Kokkos::RangePolicy<TEST_EXECSPACE>;

struct Flux {
  Kokkos::View<double*, TEST_EXECSPACE> state;
  KOKKOS_FUNCTION void operator()(int cell) const { state(cell) += 0.5 * cell; }
};

TEST(TEST_CATEGORY, flux_runs_in_one_launch) {
  const Flux flux{decltype(Flux::state)("state", 1000)};
  const auto run = assay::observe([&] { Kokkos::parallel_for("flux", Cells(0, 1000), flux); });
  EXPECT_THAT(run, testing::AllOf(assay::LaunchCount(1), assay::Succeeded()));
  EXPECT_EQ(Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), flux.state)(998), 499);
}

TEST(TEST_CATEGORY, flux_stays_in_registers) {
  if (!assay::Adapter<TEST_EXECSPACE>::device({}).is_gpu)
    GTEST_SKIP() << "only a GPU has this metric";
  EXPECT_THAT(assay::inspect_for(Cells(0, 1000), Flux()), assay::DoesNotSpill());
}

}  // namespace
