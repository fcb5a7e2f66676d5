#include <gmock/gmock.h>

#include <assay/model/report.hpp>
#include <assay/serialization/report_json.hpp>
#include <assay/support/file.hpp>
#include <assay/support/text.hpp>

#include "../support/samples.hpp"
#include "../support/shell_run.hpp"

namespace assay {

using namespace serialization;

namespace {

using testing::HasSubstr;

/// Runs `assay` in a directory that contains `old.o`, and `new.o`, whose kernel spills.
struct command : ShellRun {
  command() {
    write("old.o", samples::make_cubin());
    write("new.o", samples::make_cubin({.stack_bytes = 8, .spills = true}));
  }
};

TEST_F(command, scan_filters_sorts_and_reads_pipes) {
  write("amd.o", samples::make_amd_code_object());
  ASSERT_EQ(run("assay scan --sort private_bytes --format json old.o new.o amd.o"), 0);
  const auto kernels = parse_report(out, "out").kernels;
  ASSERT_EQ(kernels.size(), 3U);
  EXPECT_EQ(kernels[0].target, "gfx90a");
  EXPECT_EQ(kernels[2].occupancy, 1);
  EXPECT_EQ(run("cat new.o | assay scan --target sm_90 --spilling /dev/stdin old.o amd.o"), 0);
  EXPECT_THAT(out, HasSubstr("1 kernel, 1 spilling"));
}

TEST_F(command, usage_error_prints_one_line_and_exits_with_2) {
  write("empty", "");
  write("text", "words");
  for (const auto& [arguments, message] :
       {std::pair("scan", "FILE is required"),
        {"scan absent", "absent: cannot read"},
        {"scan empty", "empty: is empty"},
        {"scan text", "text: not a"},
        {"scan old.o --sort x", "unknown metric \"x\""},
        {"scan old.o --name flux", "matches no kernel"},
        {"scan old.o -j 0", "0 not in range 1 to 1024"},
        {"scan old.o --format xml", "--format: xml not in"},
        {"scan old.o -o old.o", "old.o: "},
        {"scan old.o -o no/such/directory", "no/such/directory: "},
        {"scan old.o >/dev/full", "cannot write"},
        {"diff old.o", "NEW is required"},
        {"diff old.o text", "text: not a"},
        {"check old.o", "--budget is required"},
        {"check --budget empty old.o", "empty: has no [[kernel]] table"},
        {"check --budget absent old.o", "absent: cannot read"},
        {"bogus", "not expected: bogus"}}) {
    EXPECT_EQ(run(std::string("assay ") + arguments), 2) << arguments;
    EXPECT_THAT(err, testing::MatchesRegex("assay: [^\n]*\n")) << arguments;
    EXPECT_THAT(err, HasSubstr(message)) << arguments;
  }
  EXPECT_EQ(read("old.o"), samples::make_cubin());
}

TEST_F(command, a_directory_is_read_past_a_damaged_file_and_the_report_is_incomplete) {
  write("cut.o", samples::make_cubin().substr(0, 300));
  write("notes.txt", "words");
  EXPECT_EQ(run("ln -s . loop && mkfifo pipe && assay scan . -o report.json"), 2);
  EXPECT_THAT(err, testing::MatchesRegex("assay: ./cut.o: truncated[^\n]*\n"));
  EXPECT_EQ(parse_report(read("report.json"), "report").kernels.size(), 2U);
  EXPECT_EQ(run("assay diff report.json report.json"), 1);
}

TEST_F(command, an_output_file_is_replaced_atomically) {
  write("kept", "earlier");
  EXPECT_EQ(run("assay scan absent -o kept"), 2);
  EXPECT_THAT(err, HasSubstr("absent: cannot read"));
  EXPECT_EQ(run("(trap '' XFSZ; ulimit -f 0; assay scan old.o -o kept)"), 2);
  EXPECT_EQ(read("kept"), "earlier");
  EXPECT_NE(run("ls kept.tmp*"), 0);
}

TEST_F(command, diff_takes_binaries_and_reports) {
  EXPECT_EQ(run("assay scan old.o -o old.json && assay diff old.json old.o"), 0);
  EXPECT_EQ(run("assay diff new.o old.json"), 0);
  EXPECT_EQ(run("assay diff old.json new.o --format json"), 1);
  EXPECT_THAT(out, HasSubstr(R"("verdict":"worse")"));
  EXPECT_NO_THROW(parse_report(out, "out"));
}

TEST_F(command, check_writes_enforces_and_updates_a_baseline) {
  EXPECT_EQ(run("assay check --budget b.toml old.o --update"), 0);
  EXPECT_EQ(run("assay check --budget b.toml old.o"), 0);
  EXPECT_EQ(run("assay check --budget b.toml new.o"), 1);
  EXPECT_THAT(out, HasSubstr("spills is true, not false"));
  EXPECT_EQ(run("assay check --budget b.toml new.o --update && assay check --budget b.toml new.o"),
            0);
  EXPECT_EQ(run("assay check --budget b.toml new.o --target gfx942"), 2);
  EXPECT_THAT(err, HasSubstr("\"gfx942\" matches no kernel"));
}

TEST_F(command, a_filtered_update_keeps_the_limits_of_other_kernels) {
  write("other.o", samples::make_cubin({.symbol = "other"}));
  EXPECT_EQ(run("assay check --budget b.toml old.o other.o --update"), 0);
  EXPECT_EQ(run("assay check --budget b.toml new.o other.o --update --name other"), 0);
  EXPECT_EQ(run("assay check --budget b.toml new.o other.o"), 1);
}

TEST_F(command, atomics_without_a_disassembler_is_an_error) {
  EXPECT_EQ(run("export ASSAY_NVDISASM=./absent; assay scan --atomics old.o"), 2);
  EXPECT_THAT(err, HasSubstr("cannot run ./absent"));
  EXPECT_EQ(run("export ASSAY_NVDISASM=false; assay scan --atomics old.o"), 2);
  EXPECT_THAT(err, HasSubstr("false"));
}

}  // namespace
}  // namespace assay
