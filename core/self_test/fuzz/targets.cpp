#include "targets.hpp"

#include <assay/binary/scan.hpp>
#include <assay/budget/check/baseline_update.hpp>
#include <assay/diff/occupancy.hpp>
#include <assay/output/views/views.hpp>
#include <assay/serialization/report_json.hpp>
#include <assay/support/error.hpp>
#include <assay/symbols/kernel_name.hpp>

#include "../support/samples.hpp"

namespace assay::fuzz {

using namespace binary;
using namespace budget;
using namespace diff;
using namespace model;
using namespace output;
using namespace serialization;
using namespace symbols;

namespace {

void require_property(bool condition, const char* property) {
  if (!condition) throw std::logic_error(property);
}

Report make_example_report() {
  Report report{.environment = {{"kokkos.version", "5.2"}},
                .cases = {{.id = "a", .findings = {{"n=1"}}}}};
  for (const auto& [format, bytes] : samples::make_all_formats()) {
    for (const auto& kernel : scan({{.content = bytes}}, {}).kernels) {
      if (format == "cubin" || format == "zebin") report.kernels.push_back(kernel);
    }
  }
  return report;
}

bool read_binary(const std::string& input) {
  auto result = scan({{.path = "input", .content = input}}, {});
  require_property(result.errors.empty() || result.kernels.empty(),
                   "a corrupt file gives no kernels");
  for (auto& kernel : result.kernels) set_occupancy(kernel);
  const auto stored = parse_report(to_json({.kernels = result.kernels}), "stored");
  require_property(stored.kernels.size() == result.kernels.size(), "a scan can be stored");
  return result.errors.empty();
}

bool read_symbol(const std::string& input) {
  const auto name = get_kernel_name(input);
  return name.starts_with("parallel_");
}

bool read_stored_report(const std::string& input) try {
  auto report = parse_report(input, "input");
  for (auto& kernel : report.kernels) set_occupancy(kernel);
  write_kernels(report, OutputFormat::markdown, 1, [](std::string_view) {});
  require_property(diff_reports(report, report).fails() != report.complete,
                   "a report has no regression against itself");
  static const auto example = make_example_report();
  diff_reports(example, report);
  return true;
} catch (const Error&) {
  return false;
}

bool read_stored_budget(const std::string& input) try {
  static const auto kernels = make_example_report().kernels;
  check_budget(parse_budget(input, "input"), kernels);
  const auto updated = update_budget_baseline(input, "input", kernels);
  require_property(update_budget_baseline(updated, "updated", kernels) == updated,
                   "a second update changes nothing");
  return true;
} catch (const Error&) {
  return false;
}

}  // namespace

std::vector<Target> make_targets() {
  std::vector<std::string> binaries{
      samples::make_ptx(), samples::make_linked_amd_code_object({"a", "b"}, 2),
      samples::make_cubin(
          {.instructions = {0x7944, 0xfffffffc00fc7944}, .subroutine_offsets = {16}}),
      samples::make_archive({{"a.gz", "\x1f\x8b\x08"},
                             {"b.so", "/* c */ GROUP ( x )"},
                             {"c", samples::make_thin_archive({"x"})}}),
      samples::make_object_with_symbol({{".gnu.lto_.symtab.1", "__cudaRegisterFatBinary"}},
                                       "__gnu_lto_slim")};
  for (const auto& [format, bytes] : samples::make_all_formats()) binaries.push_back(bytes);
  const auto report = make_example_report();
  return {
      {"binary", read_binary, binaries},
      {"symbol",
       read_symbol,
       {"_ZN6Kokkos4Impl33cuda_parallel_launch_local_memoryINS0_11ParallelForIZN3app4stepEvEUliE0_"
        "NS_11RangePolicyIJNS3_3TagENS_12LaunchBoundsILj256ELj2EEEEEENS_4CudaEEEEEvT_",
        "cuda_parallel_launch_<Kokkos::Impl::ParallelForMDRange<f(int)::{lambda(int)#1}, true, "
        "Kokkos::MDRangePolicy<Kokkos::Rank<3u> > > >",
        "Kokkos::Impl::ParallelScanSYCLBase<F, void, T>::launch<true>()::{lambda()#1}"}},
      {"report", read_stored_report, {to_json(report)}},
      {"budget",
       read_stored_budget,
       {update_budget_baseline(
           "[[kernel]]\nname = '*'\nexcept = ['x']\nregisters = {min = 1, max = "
           "9}\natomics = 'lock'\n",
           "", report.kernels)}}};
}

}  // namespace assay::fuzz
