#include <gmock/gmock.h>

#include <assay/results/known_faults/case_evaluation.hpp>

namespace assay {

using namespace model;
using namespace results;

namespace {

Status evaluate_status(const std::vector<Outcome>& outcomes,
                       const std::vector<KnownFault>& faults = {}) {
  CaseResult result;
  evaluate_case(result, outcomes, faults);
  return result.status;
}

const Outcome passes_at_1{"n=1"};
const Outcome fails_at_1{"n=1", Status::fail, "expected 10, actual 0"};
const Outcome fails_at_10{"n=10", Status::fail, "expected 10, actual 0"};
const KnownFault known_at_1{.points = {"n=1"}, .reason = "known"};

TEST(case_evaluation, a_known_fault_does_not_match_another_point) {
  EXPECT_EQ(evaluate_status({fails_at_1}), Status::fail);
  EXPECT_EQ(evaluate_status({fails_at_1, {"n=10"}}, {known_at_1}), Status::known_fault);
  EXPECT_EQ(evaluate_status({fails_at_1, fails_at_10}, {known_at_1}), Status::fail);
}

TEST(case_evaluation, a_known_fault_does_not_match_another_symptom) {
  EXPECT_EQ(evaluate_status({fails_at_1}, {{.messages = {"actual 0"}}}), Status::known_fault);
  EXPECT_EQ(evaluate_status({fails_at_1}, {{.messages = {"actual 7"}}}), Status::fail);
  EXPECT_EQ(evaluate_status({{"n=1", Status::crash, "signal"}}, {known_at_1}), Status::known_fault);
  EXPECT_EQ(evaluate_status({{"n=1", Status::timeout, "late"}}, {known_at_1}), Status::timeout);
  EXPECT_EQ(evaluate_status({{"n=1", Status::timeout, "late"}}, {{.hang = true}}),
            Status::known_fault);
}

TEST(case_evaluation, an_unexpected_pass_is_reported) {
  EXPECT_EQ(evaluate_status({passes_at_1}, {known_at_1}), Status::unexpected_pass);
  EXPECT_EQ(evaluate_status({passes_at_1}, {KnownFault()}), Status::unexpected_pass);
  EXPECT_EQ(evaluate_status({passes_at_1}, {{.points = {"n=1"}, .intermittent = true}}),
            Status::pass);

  CaseResult result;
  evaluate_case(result, {passes_at_1, fails_at_10}, {{.points = {"n=*"}}});
  ASSERT_EQ(result.findings.size(), 2U);
  EXPECT_EQ(result.findings[1].point, "n=1") << "an overbroad pattern must be reported";
}

TEST(case_evaluation, a_finding_records_that_its_fault_is_intermittent) {
  for (const bool intermittent : {false, true}) {
    CaseResult result;
    evaluate_case(result, {fails_at_10}, {{.intermittent = intermittent}});
    EXPECT_EQ(result.findings.at(0).intermittent, intermittent);
  }
}

TEST(case_evaluation, empty_skipped_and_unbuilt_cases_do_not_pass) {
  EXPECT_EQ(evaluate_status({}), Status::fail);
  EXPECT_EQ(evaluate_status({{"", Status::skip, ""}}), Status::fail);
  EXPECT_EQ(evaluate_status({{"", Status::skip, "one device"}}), Status::skip);
  EXPECT_EQ(evaluate_status({passes_at_1, {"n=2", Status::not_built, "too old"}}),
            Status::not_built);
}

TEST(case_evaluation, an_atomic_cell_has_the_worst_status_of_its_points) {
  const auto get_cell_status = [](std::vector<Outcome> outcomes,
                                  const std::vector<KnownFault>& faults) {
    for (auto& outcome : outcomes) outcome.cell = {.type = "int", .operation = "add"};
    outcomes.push_back({"no cell", Status::crash});
    const auto table = build_atomics_table("cuda", outcomes, faults);
    EXPECT_EQ(table.size(), 1U);
    return table.at(0).status;
  };
  EXPECT_EQ(get_cell_status({passes_at_1, fails_at_10}, {}), Status::fail);
  EXPECT_EQ(get_cell_status({fails_at_1, {"n=10"}}, {known_at_1}), Status::known_fault);
  EXPECT_EQ(get_cell_status({fails_at_1, fails_at_10}, {known_at_1}), Status::fail);
  EXPECT_EQ(get_cell_status({passes_at_1}, {known_at_1}), Status::pass);
}

TEST(case_evaluation, only_a_message_about_the_request_is_a_rejection) {
  EXPECT_TRUE(
      is_rejection_message("Kokkos::abort: Requested Team Size is too large!\nBacktrace:\nmalloc"));
  EXPECT_FALSE(is_rejection_message("\nBacktrace:\n[0x1] Kokkos::Impl::host_abort"));
  EXPECT_FALSE(is_rejection_message("free(): invalid pointer\n"));
  EXPECT_FALSE(
      is_rejection_message("cudaStreamSynchronize(stream) error( cudaErrorIllegalAddress)"));
}

TEST(case_evaluation, an_untested_point_makes_the_case_a_skip) {
  EXPECT_EQ(evaluate_status({passes_at_1, {"n=2", Status::skip, "one device"}}), Status::pass);
  EXPECT_EQ(evaluate_status({passes_at_1, {"n=2", Status::skip, "not tested: no contention"}}),
            Status::skip);
}

}  // namespace
}  // namespace assay
