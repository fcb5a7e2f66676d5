#include <gmock/gmock.h>

#include <assay/output/views/views.hpp>
#include <assay/serialization/report_json.hpp>
#include <assay/support/error.hpp>

namespace assay {

using namespace output;
using namespace serialization;

namespace {

std::string format_kernel_name(const std::string& name, OutputFormat format) {
  std::string text;
  write_kernels({.kernels = {{.name = name}}}, format, 1,
                [&](std::string_view part) { text += part; });
  return text;
}

TEST(tables, names_are_escaped_in_every_format) {
  using testing::HasSubstr;
  EXPECT_THAT(format_kernel_name("a\x1b[2J\nb", OutputFormat::table),
              HasSubstr("a\\x1b[2J\\x0ab\n"));
  EXPECT_THAT(format_kernel_name("<b>|`x`", OutputFormat::markdown),
              HasSubstr("| `` <b>\\|`x` `` |\n"));
  EXPECT_THAT(format_kernel_name("=f(\"a\", b)", OutputFormat::csv),
              HasSubstr("\n\"'=f(\"\"a\"\", b)\","));
  EXPECT_EQ(parse_report(format_kernel_name("a\xff", OutputFormat::json), "r").kernels.at(0).name,
            "a\xef\xbf\xbd");
}

TEST(tables, rows_keep_their_order_and_a_failed_write_stops_all_threads) {
  std::string expected;
  const auto append_row = [](std::size_t row, std::string& text) { text += std::to_string(row); };
  for (std::size_t row = 0; row < 5000; ++row) append_row(row, expected);
  std::string text;
  write_rows(5000, append_row, 8, [&](std::string_view part) { text += part; });
  EXPECT_EQ(text, expected);
  EXPECT_THAT(
      [&] { write_rows(5000, append_row, 8, [](std::string_view) { throw Error("full"); }); },
      testing::ThrowsMessage<Error>(testing::StrEq("full")));
}

}  // namespace
}  // namespace assay
