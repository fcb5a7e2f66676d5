// Puts the metrics of fixed probes, by policy and rank, into the report, where `assay diff`
// compares them between versions. The only assertions are relations that hold for any compiler.

#include <assay/inspect/inspect.hpp>
#include <assay/probes/register_pressure.hpp>
#include <assay/probes/trivial.hpp>

#include "../common/team_shapes.hpp"

// In a named namespace, because these names are the kernels' identities in reports.
namespace assay::probes {

template <class Probe>
struct ForAt {
  Probe probe;
  template <class... Index>
  KOKKOS_FUNCTION void operator()(Index... index) const {
    probe((int64_t(index) + ...));
  }
};

template <class Probe>
struct SumAt {
  using value_type = double;
  Probe probe;
  KOKKOS_FUNCTION void operator()(int64_t i, double& sum, bool /*is_final*/ = true) const {
    probe(i);
    sum += probe.out[i];
  }
  KOKKOS_FUNCTION void operator()(int64_t i, int64_t j, int64_t k, double& sum) const {
    (*this)(i + j + k, sum);
  }
};

template <class Probe>
struct TeamAt {
  Probe probe;
  template <class Team>
  KOKKOS_FUNCTION void operator()(const Team& team) const {
    probe(team.league_rank() + team.team_rank());
  }
};

}  // namespace assay::probes

namespace {

template <class Probe, int Rank>
Inspection inspect_rank() {
  using Policy = MDRange<Rank, default_order>;
  typename Policy::point_type begin{}, end{};
  for (int d = 0; d < Rank; ++d) end[d] = 64;
  return inspect_for(Policy(begin, end), probes::ForAt<Probe>{});
}

template <class Probe>
std::vector<Inspection> inspect_each_policy() {
  const Range<> range(0, 1 << 24);
  return {
      inspect_for(range, probes::ForAt<Probe>{}),
      inspect_rank<Probe, 2>(),
      inspect_rank<Probe, 3>(),
      inspect_rank<Probe, 4>(),
      inspect_rank<Probe, 5>(),
      inspect_rank<Probe, 6>(),
      inspect_for(Teams<>(1000, Kokkos::AUTO), probes::TeamAt<Probe>{}),
      inspect_reduce(range, probes::SumAt<Probe>{}),
      inspect_reduce(MDRange<3, default_order>({0, 0, 0}, {64, 64, 64}), probes::SumAt<Probe>{}),
      inspect_scan(range, probes::SumAt<Probe>{})};
}

TEST(TEST_CATEGORY, figures_of_fixed_probes) {
  SKIP_WITHOUT_BLOCKS();
  const auto light = inspect_each_policy<probes::Trivial>();
  const auto heavy = inspect_each_policy<probes::RegisterPressure<40>>();
  for (std::size_t k = 0; k < light.size(); ++k) {
    const auto& lighter = light[k].kernels.at(0);
    const auto& heavier = heavy[k].kernels.at(0);
    point(lighter.name, [&] {
      record(light[k]);
      record(heavy[k]);
      EXPECT_GT(lighter.max_block_size, 0) << lighter;
      EXPECT_GE(lighter.private_bytes, 0) << lighter;
      if (lighter.registers) {
        EXPECT_GT(heavier.registers, lighter.registers) << lighter << "\n" << heavier;
      }
    });
  }
}

}  // namespace
