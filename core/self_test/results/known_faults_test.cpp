#include <gmock/gmock.h>

#include <assay/results/known_faults/known_faults.hpp>
#include <assay/support/error.hpp>

namespace assay {

using namespace results;

namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;
using ::testing::ThrowsMessage;

// Five lines, so that an added key is on line 6.
const std::string entry = R"([[fault]]
case = "sum"
backend = "cuda"
kokkos = ["4.6..4.7.02", "5.1"]
reason = "wrong"
)";

bool has_known_fault(const std::string& toml, const Platform& platform,
                     const char* id = "cuda.sum") {
  return !find_known_faults(parse_known_faults(toml, "site.toml"), id, platform).empty();
}

void expect_parse_error(const std::string& toml, const std::string& message) {
  EXPECT_THAT([&] { parse_known_faults(toml, "site.toml"); },
              ThrowsMessage<Error>(HasSubstr(message)));
}

TEST(known_faults, apply_only_within_their_version_ranges) {
  for (const char* version : {"4.6.0", "4.7.1", "4.7.2", "5.1.0", "5.1.7"}) {
    EXPECT_TRUE(has_known_fault(entry, {"cuda", version})) << version;
  }
  for (const char* version : {"4.5.99", "4.7.3", "4.7.99", "5.0.2", "5.2.0"}) {
    EXPECT_FALSE(has_known_fault(entry, {"cuda", version})) << version;
  }
}

TEST(known_faults, apply_only_to_their_case_backend_architecture_and_compiler) {
  const auto restricted =
      entry + "architecture = 'sm_9*'\ncompiler = ['nvcc 12.*', 'nvcc 13.0.*']\n";
  EXPECT_TRUE(has_known_fault(restricted, {"cuda", "4.7.1", "sm_90", "nvcc 13.0.88"}));
  EXPECT_FALSE(has_known_fault(restricted, {"cuda", "4.7.1", "sm_80", "nvcc 13.0.88"}));
  EXPECT_FALSE(has_known_fault(restricted, {"cuda", "4.7.1", "sm_90", "clang 19.1.7"}));
  EXPECT_FALSE(has_known_fault(entry, {"hip", "4.7.1"}, "hip.sum"));
  EXPECT_FALSE(has_known_fault(entry, {"cuda", "4.7.1"}, "cuda.sum_of_squares"));
}

TEST(known_faults, errors_name_the_file_and_line) {
  expect_parse_error(entry + "pionts = 'x'\n", "site.toml:6: unknown key \"pionts\"");
  expect_parse_error(entry + "hang = 'yes'\n", "site.toml:6: \"hang\" must be true or false");
  expect_parse_error(entry + "points = []\n", "site.toml:6: \"points\" is an empty list");
  expect_parse_error(entry + "points = [\n", "site.toml:6: ");
  expect_parse_error("\n[[fault]]\ncase = 'sum'\n", "site.toml:2: missing key \"backend\"");
  expect_parse_error("[[fault]]\nbackend = 'metal'\n", "site.toml:2: unknown backend \"metal\"");
  expect_parse_error("[[fault]]\nkokkos = 4.7\n",
                     "site.toml:2: \"kokkos\" must be a non-empty string");
  expect_parse_error("[[fault]]\nkokkos = '>=4.7'\n", "site.toml:2: \">=4.7\" is not a version");
  expect_parse_error("[[fault]]\nkokkos = '5.0..4.7'\n", "ends below its first version");
  expect_parse_error("[fault]\ncase = 'sum'\n", "site.toml:1: begin each entry with [[fault]]");
  expect_parse_error("[[fault]]\ncompiler = 'gcc\xc2\xa0*'\n", "can match no compiler");
  expect_parse_error("[!\n", "site.toml:1: ");
  expect_parse_error(entry + std::string(300000, '.'),
                     "site.toml:6: this line has more than 1000 dots");
  expect_parse_error("[[faults]]\n", "site.toml:1: unknown key \"faults\"");
}

TEST(known_faults, an_entry_must_name_an_existing_case) {
  const auto faults = parse_known_faults(entry, "site.toml");
  const auto throws_unknown_case =
      ThrowsMessage<Error>(HasSubstr("site.toml:1: there is no case \"sum\""));
  EXPECT_NO_THROW(check_cases_exist(faults, {"cuda.sum"}));
  EXPECT_NO_THROW(check_cases_exist(faults, {"openmp.sum"}));
  EXPECT_THAT([&] { check_cases_exist(faults, {"cuda.other", "openmp.sum"}); },
              throws_unknown_case);
  EXPECT_THAT([&] { check_cases_exist(faults, {"openmp.other"}); }, throws_unknown_case);
}

TEST(known_faults, accept_a_byte_order_mark_and_crlf) {
  std::string crlf_text = "\xEF\xBB\xBF";
  for (const char c : entry + "points = 'n=1'\n")
    crlf_text += c == '\n' ? "\r\n" : std::string(1, c);
  const auto faults = parse_known_faults(crlf_text, "site.toml");
  ASSERT_THAT(faults, SizeIs(1));
  EXPECT_THAT(faults[0].points, ElementsAre("n=1"));
  EXPECT_THAT(parse_known_faults("# nothing yet\n", "site.toml"), IsEmpty());
}

}  // namespace
}  // namespace assay
