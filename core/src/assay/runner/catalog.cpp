#include <assay/runner/catalog.hpp>

#include <gtest/gtest.h>

#include <cctype>
#include <filesystem>

#include <assay/model/backend.hpp>

namespace assay::runner {
namespace {

std::string get_suite_backend(std::string_view suite) {
  for (const auto& backend : model::get_backend_table()) {
    const auto name = backend.name;
    const auto index = suite.find(name);
    if (index == suite.npos || (index != 0 && suite[index - 1] != '/')) continue;
    const auto suffix = suite.substr(index + name.size());
    if (suffix.empty() || suffix[0] == '_' || suffix[0] == '/') return std::string(name);
  }
  return {};
}

std::string get_file_topic(const char* file) {
  auto stem = std::filesystem::path(file).stem().string();
  if (stem.starts_with("Test") && stem.size() > 4) stem = stem.substr(4, stem.find('_') - 4);
  std::string topic;
  unsigned char previous = 0;
  for (const unsigned char c : stem) {
    if (std::isupper(c) && std::islower(previous)) topic += '_';
    topic += std::isalnum(c) ? char(std::tolower(c)) : '_';
    previous = c;
  }
  return topic;
}

// GoogleTest applies its filter only in a run. Listing the tests is a run that executes none.
void apply_filter() {
  GTEST_FLAG_SET(list_tests, true);
  ::testing::internal::CaptureStdout();
  [[maybe_unused]] const int status = RUN_ALL_TESTS();
  ::testing::internal::GetCapturedStdout();
  GTEST_FLAG_SET(list_tests, false);
}

}  // namespace

std::vector<Case> list_cases() {
  apply_filter();
  const auto& unit_test = *::testing::UnitTest::GetInstance();
  std::vector<Case> cases;
  for (int suite_index = 0; suite_index < unit_test.total_test_suite_count(); ++suite_index) {
    const auto& suite = *unit_test.GetTestSuite(suite_index);
    for (int test_index = 0; test_index < suite.total_test_count(); ++test_index) {
      const auto& test = *suite.GetTestInfo(test_index);
      cases.push_back({std::string(suite.name()) + "." + test.name(),
                       get_suite_backend(suite.name()), get_file_topic(test.file()),
                       test.should_run()});
    }
  }
  return cases;
}

}  // namespace assay::runner
