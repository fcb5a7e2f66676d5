// Directories, links, thin archives and filters, through the command.

#include <gmock/gmock.h>

#include <assay/model/report.hpp>
#include <assay/serialization/report_json.hpp>

#include "../support/samples.hpp"
#include "../support/shell_run.hpp"

namespace assay {

using namespace serialization;

namespace {

struct input_files : ShellRun {
  input_files() {
    EXPECT_EQ(run("mkdir build other"), 0);
    write("build/a.o", samples::make_cubin({.symbol = "a"}));
    write("other/b.o", samples::make_cubin({.symbol = "b"}));
  }

  /// `name@target` of each row.
  std::vector<std::string> scan_rows(const std::string& arguments) {
    EXPECT_EQ(run("assay scan --format json " + arguments), 0) << err;
    std::vector<std::string> rows;
    for (const auto& kernel : parse_report(out, "out").kernels)
      rows.push_back(kernel.name + "@" + kernel.target);
    return rows;
  }

  void expect_usage_error(const std::string& arguments, const char* message) {
    EXPECT_EQ(run("assay scan " + arguments), 2) << arguments;
    EXPECT_THAT(err, testing::HasSubstr(message));
  }
};

using testing::ElementsAre;

TEST_F(input_files, ordinary_build_products_are_skipped) {
  write("build/host.o", samples::make_host_object(".text", "code"));
  ASSERT_EQ(run("cd build; echo 'int x;' >a.cpp; echo '{}' >a.json; touch stamp a.o.d;"
                "seq 9999 | gzip >log.gz; ln -s . self; ln -s a.o alias.o"),
            0);
  EXPECT_THAT(scan_rows("build"), ElementsAre("a@sm_90"));
  EXPECT_EQ(run("assay scan build -o build/scan.json && assay scan build -o build/scan.json"), 0);
}

TEST_F(input_files, links_are_followed_once_or_get_a_placeholder) {
  ASSERT_EQ(run("cd build; ln -s ../other first; ln -s ../other second; ln -s .. up; ln -s absent "
                "libx.so"),
            0);
  EXPECT_THAT(scan_rows("build"),
              ElementsAre("(build/libx.so: dangling symbolic link)@unknown",
                          "(build/up: link to a parent of the scanned directory)@unknown",
                          "a@sm_90", "b@sm_90"));
  EXPECT_EQ(parse_report(out, "out").kernels.back().copies, 1);
}

TEST_F(input_files, thin_archive_members_are_read_once_and_protected) {
  write("build/thin.a", samples::make_thin_archive({"a.o", "../other/b.o", "thin.a"}));
  for (const auto* path : {"build/thin.a", "build"}) {
    EXPECT_THAT(scan_rows(path), ElementsAre("a@sm_90", "b@sm_90"));
    EXPECT_EQ(parse_report(out, "out").kernels.at(0).copies, 1);
  }
  expect_usage_error("build/thin.a -o other/b.o", "other/b.o");
  ASSERT_EQ(run("rm other/b.o"), 0);
  expect_usage_error("build", "other/b.o: cannot read");
}

TEST_F(input_files, filters_keep_placeholders_that_could_match) {
  ASSERT_EQ(run("gzip <other/b.o >build/b.gz"), 0);
  write("build/c.o", samples::make_bundle("BC\xc0\xde"));
  const std::string compressed = "(build/b.gz: compressed file; decompress it)@unknown";
  const std::string bitcode = "(build/c.o: bitcode, whose kernels cannot be listed)@gfx90a";
  for (const auto* filter : {"--name z", "--exclude '*'", "--spilling", "--target gfx90a"})
    EXPECT_THAT(scan_rows(std::string("build ") + filter), ElementsAre(compressed, bitcode))
        << filter;
  EXPECT_THAT(scan_rows("build --target sm_90"), ElementsAre(compressed, "a@sm_90"));
}

TEST_F(input_files, target_filter_keeps_ptx_that_the_driver_would_compile) {
  using samples::Compression;
  write("build/c.o",
        samples::make_fatbin({{samples::make_cubin({.symbol = "c"}), Compression::zstd, 80},
                              {samples::make_ptx(), Compression::zstd, 80, 1}}));
  ASSERT_EQ(run("assay scan build -o stored.json"), 0);
  for (const std::string path : {"build", "stored.json"}) {
    for (const auto* filter :
         {" --target sm_90", " --target sm_90 --target 'sm_9*' --target compute_80"})
      EXPECT_THAT(scan_rows(path + filter), ElementsAre("a@sm_90", "c@compute_80")) << filter;
    EXPECT_THAT(scan_rows(path + " --target sm_80"), ElementsAre("c@sm_80"));
  }
}

TEST_F(input_files, an_option_that_cannot_apply_is_an_error) {
  write("a.ptx", samples::make_ptx());
  expect_usage_error("build --name a --name z", "--name \"z\" matches no kernel");
  expect_usage_error("build --target sm_90 --target gfx942",
                     "--target \"gfx942\" matches no kernel");
  expect_usage_error("a.ptx --atomics", "--atomics applies to no input");
  expect_usage_error("a.ptx --block-size 128", "--block-size 128 applies to no input");
  EXPECT_EQ(run("assay scan build a.ptx --block-size 128 -o stored.json"), 0);
  expect_usage_error("stored.json --atomics", "--atomics applies to no input");
}

TEST_F(input_files, more_files_than_the_mapping_limit_are_read) {
  constexpr int file_count = 66000;  // the default of vm.max_map_count is 65,530
  for (int i = 1; i < file_count; ++i)
    std::filesystem::create_symlink("../build/a.o",
                                    directory / ("build/" + std::to_string(i) + ".o"));
  EXPECT_THAT(scan_rows("build"), ElementsAre("a@sm_90"));
  EXPECT_EQ(parse_report(out, "out").kernels.at(0).copies, file_count);
}

}  // namespace
}  // namespace assay
