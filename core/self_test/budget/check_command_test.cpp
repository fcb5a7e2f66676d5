#include "../support/kernel_fixtures.hpp"
#include "../support/samples.hpp"
#include "../support/shell_run.hpp"

#include <assay/serialization/report_json.hpp>

namespace assay::gates {

using namespace model;
using namespace serialization;
using namespace support;

namespace {

/// Has a baseline `b.toml` for `a/k.o` with the kernel `scale` and `b/k.o` with `flux`.
struct check_command : ShellRun {
  void SetUp() override {
    ASSERT_EQ(run("mkdir a b"), 0);
    write("a/k.o", samples::make_cubin({.symbol = "scale"}));
    write("b/k.o", samples::make_cubin({.symbol = "flux"}));
    ASSERT_EQ(check("a/k.o b/k.o --update"), 0) << err;
  }

  int check(const std::string& arguments) {
    return run("assay check --budget b.toml " + arguments);
  }
};

TEST_F(check_command, an_update_keeps_and_names_the_entries_of_other_files) {
  const auto baseline = read("b.toml");
  EXPECT_EQ(check("a/k.o --update"), 0);
  EXPECT_THAT(out, HasSubstr("lack their kernel (1): flux for sm_90."));
  EXPECT_EQ(read("b.toml"), baseline);
  write("b/k.o", samples::make_cubin({.symbol = "flux", .registers = 64}));
  EXPECT_EQ(check("a/k.o b/k.o"), 1);
  EXPECT_THAT(out, HasSubstr("occupancy is 0.5"));
}

TEST_F(check_command, an_update_keeps_a_kernel_of_the_same_name_in_another_file) {
  write("b/k.o", samples::make_cubin({.symbol = "scale", .registers = 64}));
  ASSERT_EQ(check("a/k.o b/k.o --update"), 0);
  const auto baseline = read("b.toml");
  EXPECT_EQ(check("b/k.o --update"), 0);
  EXPECT_EQ(read("b.toml"), baseline);
}

TEST_F(check_command, a_deleted_kernel_is_removed_by_updating_its_file_or_by_pruning) {
  write("b/k.o", samples::make_cubin({.symbol = "other"}));
  EXPECT_EQ(check("a/k.o b/k.o"), 1);
  EXPECT_THAT(out, HasSubstr("matches no kernel; if it was deleted, run --update --prune"));
  EXPECT_EQ(run("cd b && assay check --budget ../b.toml k.o --update"), 0);
  EXPECT_EQ(check("a/k.o b/k.o"), 0);
  EXPECT_EQ(check("a/k.o --update --prune --name scale"), 0);
  EXPECT_THAT(read("b.toml"), HasSubstr("other"));
  EXPECT_EQ(check("a/k.o --update --prune"), 0);
  EXPECT_EQ(check("a/k.o"), 0);
  EXPECT_THAT(read("b.toml"), Not(HasSubstr("k.o")));
}

TEST_F(check_command, pruning_keeps_the_entries_that_a_placeholder_may_hide) {
  write("r.json", to_json({.kernels = {make_kernel("scale"), make_placeholder("lto.o")}}));
  EXPECT_EQ(check("r.json --update --prune"), 1);
  EXPECT_THAT(read("b.toml"), HasSubstr("flux"));
}

TEST_F(check_command, an_update_never_replaces_another_kind_of_file) {
  for (const auto& [content, message] : {std::pair("#!/bin/sh\n# notes\n", "is not a budget"),
                                         {"[project]\nname = 'x'\n", "expected [[kernel]] tables"},
                                         {"{\"schema\": 1}", "not TOML"}}) {
    write("b.toml", content);
    EXPECT_EQ(check("a/k.o --update"), 2);
    EXPECT_THAT(err, HasSubstr(message));
    EXPECT_EQ(read("b.toml"), content);
  }
  EXPECT_EQ(run("ln -sf absent b.toml && assay check --budget b.toml a/k.o --update"), 2);
  EXPECT_THAT(err, HasSubstr("is not a regular file"));
}

TEST_F(check_command, an_incomplete_run_or_trace_does_not_pass) {
  const auto baseline = read("b.toml");
  const Build build{make_kernel("scale"), make_kernel("flux")};
  write("r.json", to_json({.kernels = build}));
  EXPECT_EQ(check("r.json"), 0) << out;
  write("r.json", to_json({.complete = false, .kernels = build}));
  EXPECT_EQ(check("r.json"), 2);
  EXPECT_THAT(err, HasSubstr("a report is incomplete"));
  write("r.json", to_json({.environment = {{"trace.processes", "2"}, {"trace.ranks", "3"}},
                           .kernels = build}));
  EXPECT_EQ(check("r.json"), 1);
  EXPECT_THAT(out, HasSubstr("2 of 3 ranks"));
  EXPECT_EQ(check("r.json --update"), 2);
  EXPECT_THAT(err, HasSubstr("not updated from an incomplete report"));
  Report suite{.cases = {{"cuda.a", Status::pass}}, .kernels = build};
  suite.requests = {{.cases = {"cuda.a", "cuda.b"}}};
  write("r.json", to_json(suite));
  EXPECT_EQ(check("r.json"), 1);
  EXPECT_THAT(out, HasSubstr("no result for cuda.b"));
  EXPECT_EQ(read("b.toml"), baseline);
}

TEST_F(check_command, an_option_that_cannot_apply_is_an_error) {
  write("r.json", to_json({.cases = {{"a", Status::pass}}}));
  for (const auto& [arguments, message] :
       {std::pair("check --budget b.toml a/k.o --prune", "--prune needs --update"),
        {"check --budget b.toml a/k.o --name scale --name typo", "\"typo\" matches no kernel"},
        {"diff a/k.o a/k.o --target sm_90 --target gfx942", "\"gfx942\" matches no kernel"},
        {"diff r.json r.json --strict", "--strict applies to no input"},
        {"diff r.json r.json --ignore-target", "--ignore-target applies to no input"}}) {
    EXPECT_EQ(run(concat("assay ", arguments)), 2) << arguments;
    EXPECT_THAT(err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace assay::gates
