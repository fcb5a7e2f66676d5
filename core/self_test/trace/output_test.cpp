// `assay trace` replaces only traces, and the program survives a report that cannot be written.

#include <assay/serialization/report_json.hpp>

#include "traced_run.hpp"

namespace assay {

using namespace model;
using namespace serialization;
using namespace support;

namespace {

struct trace_output : KokkosRun {};

TEST_F(trace_output, only_a_trace_or_an_empty_file_is_replaced) {
  const Report baseline{.environment = {{"trace.program", "app"}},
                        .launches = {{.label = "a", .count = 1}}};
  const Report with_cases{.environment = {{"trace.processes", "1"}}, .cases = {{.id = "a"}}};
  for (const std::string& content : {std::string("data"), std::string(R"({"mine": 1})"),
                                     to_json(baseline), to_json(with_cases), to_json({})}) {
    write("t.json", content);
    EXPECT_EQ(run("assay trace -o t.json -- ./app work"), 2);
    EXPECT_THAT(err, HasSubstr("t.json: not replaced, because it is not a trace"));
    EXPECT_EQ(read("t.json"), content);
  }
  for (const std::string& content : {std::string(), to_json({.complete = false})}) {
    write("t.json", content);
    EXPECT_EQ(trace("-- ./app work"), 0) << err;
  }
}

TEST_F(trace_output, a_program_on_the_search_path_is_kept) {
  ASSERT_EQ(run("mkdir bin; echo ./app work >bin/solver; chmod +x bin/solver"), 0);
  EXPECT_EQ(run("PATH=$PWD/bin:$PATH assay trace -o bin/solver -- env solver"), 2);
  EXPECT_THAT(err, HasSubstr("solver: not replaced"));
  EXPECT_EQ(read("bin/solver"), "./app work\n");
}

TEST_F(trace_output, a_trace_that_the_program_reads_is_kept) {
  ASSERT_EQ(trace("-- ./app work"), 0) << err;
  const auto content = read("t.json");
  ASSERT_EQ(run("ln -s t.json 'a link'"), 0);
  for (const auto* program : {"./app --input=t.json", "./app -it.json", "sh -c './app<./t.json'",
                              "sh -c './app \"a link\"'", "./app <t.json"}) {
    EXPECT_EQ(run(std::string("assay trace -o t.json -- ") + program), 2) << program;
    EXPECT_THAT(err, HasSubstr("and the output")) << program;
    EXPECT_EQ(read("t.json"), content);
  }
}

TEST_F(trace_output, a_file_that_the_program_writes_at_the_output_is_kept) {
  for (const auto* script :
       {"echo data >t.json; ./app work", "./app 'shell:echo data >t.json' a"}) {
    write("script", script);
    EXPECT_EQ(run("rm -f t.json; assay trace -o t.json -- sh script"), 2);
    EXPECT_THAT(err, HasSubstr("t.json: not replaced"));
    EXPECT_EQ(read("t.json"), "data\n");
  }
}

TEST_F(trace_output, the_library_replaces_only_the_output_of_its_run) {
  write("data", "data");
  EXPECT_EQ(run("mkdir data.parts-1; ASSAY_TRACE_DIR=data.parts-1 ASSAY_TRACE_MERGED=data "
                "ASSAY_TRACE_RUN=1 KOKKOS_TOOLS_LIBS=" +
                quote_shell_argument(ASSAY_TRACE_LIBRARY) + " ./app work"),
            0);
  EXPECT_EQ(read("data"), "data");
  EXPECT_EQ(get_problems("data.parts-1/*"), "");
}

TEST_F(trace_output, a_second_run_with_the_same_output_is_refused) {
  write("second", "assay trace -o t.json -- ./app second; test $? = 2");
  ASSERT_EQ(trace("-- ./app first 'shell:sh second' first"), 0) << err;
  EXPECT_THAT(err, HasSubstr("t.json: another `assay trace` is writing it"));
  ASSERT_EQ(report.launches.size(), 1U);
  EXPECT_EQ(get_row("first").count, 2);
  EXPECT_EQ(run("ls -A"), 0);
  EXPECT_THAT(out, Not(HasSubstr("lock")));
}

TEST_F(trace_output, the_program_survives_a_file_size_limit) {
  for (const std::string blocks : {"4", "8", "40"}) {
    const auto command = "ulimit -f " + blocks + "; assay trace -o t.json -- ./app labels work";
    EXPECT_EQ(run("{ (" + command + "); echo status $?; } 2>&1 | cat"), 0);
    EXPECT_THAT(out, testing::AllOf(HasSubstr("sum 1000"), HasSubstr("File too large"),
                                    HasSubstr("status 2")));
    EXPECT_FALSE(read_report(directory / "t.json").complete);
  }
}

TEST_F(trace_output, the_program_survives_a_full_file_system) {
  if (run("mkdir small; unshare -rm mount -t tmpfs none small") != 0)
    GTEST_SKIP() << "cannot mount a tmpfs: " << err;
  write("script",
        "mount -t tmpfs -o size=64k none small; head -c $((65536 - 4096 * $1)) /dev/zero >small/x\n"
        "assay trace -o small/t.json -- ./app labels work; echo trace $?\n"
        "assay report small/t.json; echo report $?");
  for (const std::string free_pages : {"0", "1", "2", "3", "12"}) {
    EXPECT_EQ(run("unshare -rm sh script " + free_pages), 0);
    EXPECT_THAT(out, testing::AllOf(HasSubstr("sum 1000"), HasSubstr("trace 2"),
                                    HasSubstr(free_pages == "0" ? "report 2" : "report 1")));
    EXPECT_THAT(err, HasSubstr("No space left on device"));
  }
}

TEST_F(trace_output, the_program_survives_a_fault_in_the_mapping) {
  EXPECT_EQ(trace("-- ./app work 'shell:truncate -s 0 $ASSAY_TRACE_DIR/*.json' work"), 2);
  EXPECT_EQ(out, "sum 1000\nsum 1000\n");
  EXPECT_THAT(get_problems("t.json"), HasSubstr("was overwritten"));
}

}  // namespace
}  // namespace assay
