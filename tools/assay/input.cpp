#include "input.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>

#include <assay/binary/scan.hpp>
#include <assay/diff/occupancy.hpp>
#include <assay/model/target.hpp>
#include <assay/results/launches.hpp>
#include <assay/results/merge.hpp>
#include <assay/serialization/report_json.hpp>
#include <assay/support/build_settings.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/file.hpp>
#include <assay/support/sort.hpp>
#include <assay/support/text.hpp>
#include "input_files.hpp"
#include "traces.hpp"

namespace assay::cli {

using model::matches_target;
using model::Report;
using support::concat;
using support::matches_pattern;

namespace {

/// Keeps the rows that a device named by one of `patterns` may run.
void filter_by_target(std::vector<Kernel>& kernels, const std::vector<std::string>& patterns) {
  if (patterns.empty()) return;
  const auto matches_filter = [&](const Kernel& kernel) {
    return std::ranges::any_of(
        patterns, [&](const auto& pattern) { return matches_target(pattern, kernel.target); });
  };
  std::map<std::string, std::vector<Kernel>> fallbacks_by_name;
  for (const auto& pattern : patterns) {
    for (auto& row : model::find_fallback_kernels(pattern, kernels)) {
      auto& rows = fallbacks_by_name[row.name];
      if (std::ranges::count(rows, row) == 0) rows.push_back(std::move(row));
    }
  }
  std::erase_if(kernels, std::not_fn(matches_filter));
  if (fallbacks_by_name.empty()) return;
  for (const auto& kernel : kernels) {  // one pattern's fallback can be another's match
    if (const auto rows = fallbacks_by_name.find(kernel.name); rows != fallbacks_by_name.end())
      std::erase(rows->second, kernel);
  }
  for (auto& [name, rows] : fallbacks_by_name) std::ranges::move(rows, std::back_inserter(kernels));
  support::sort_by(kernels, [](const Kernel& kernel) { return std::string_view(kernel.name); });
}

}  // namespace

bool LoadedInputs::print_errors() const {
  for (const auto& error : errors) print_message(error);
  return !errors.empty();
}

void InputLoader::add_options(CLI::App& parser) {
  const auto valid_count = CLI::Range(1, 1024).description("");
  parser.add_option("--name", names, "Select kernels whose whole name matches; * is a wildcard")
      ->type_name("PATTERN");
  parser.add_option("--exclude", excluded_names, "Omit kernels whose whole name matches")
      ->type_name("PATTERN");
  parser
      .add_option("--target", targets,
                  "Select kernels that run on this target, such as sm_90 or 'gfx9*'")
      ->type_name("PATTERN");
  parser.add_flag("--atomics", atomics,
                  "Classify atomics as native, CAS loop or lock; needs the vendor's disassembler");
  parser
      .add_option("--block-size", block_size,
                  "Compute occupancy at this block size. Default: the best one")
      ->type_name("THREADS")
      ->check(valid_count);
  parser
      .add_option("-j,--threads", threads, "Worker threads. Default: one for each core, up to 16")
      ->type_name("COUNT")
      ->check(valid_count);
}

bool InputLoader::matches_name_filter(std::string_view name) const {
  const auto matches = [&](const std::string& pattern) { return matches_pattern(pattern, name); };
  return (names.empty() || std::ranges::any_of(names, matches)) &&
         std::ranges::none_of(excluded_names, matches);
}

bool InputLoader::matches_target_filter(std::string_view target) const {
  return targets.empty() || std::ranges::any_of(targets, [&](const auto& pattern) {
           return matches_target(pattern, target);
         });
}

LoadedInputs InputLoader::load(const std::vector<std::string>& paths) const {
  LoadedInputs loaded;
  std::vector<InputFiles> input_files(paths.size());
  support::for_each_index(paths.size(), threads,
                          [&](std::size_t i, int) { input_files[i].add_path(paths[i]); });
  std::vector<binary::ScanInput> binaries;
  std::vector<Report> parts(1);
  for (std::size_t i = 0; i < paths.size(); ++i) {
    auto& found = input_files[i];
    std::ranges::move(found.binaries, std::back_inserter(binaries));
    if (found.report) parts.push_back(std::move(*found.report));
    for (auto& error : found.errors) {
      const std::filesystem::path path(paths[i]);
      const auto name =
          path.filename() == "report.json" ? path.parent_path().filename() : path.stem();
      const model::Node node{name, model::Node::State::unreadable, error};
      if (node_files.contains(paths[i])) {
        parts.push_back({.nodes = {node}});
      } else {
        loaded.errors.push_back(std::move(error));
      }
    }
  }
  for (const auto& name : expected_nodes) parts.push_back({.nodes = {{name}}});
  const auto may_match_filter = [&](std::string_view target) {
    return targets.empty() || std::ranges::any_of(targets, [&](const auto& pattern) {
             return model::may_run_on_target(pattern, target);
           });
  };
  auto scanned = binary::scan(binaries, {threads, atomics, may_match_filter});
  loaded.files = std::move(scanned.files);
  loaded.files.insert(loaded.files.end(), paths.begin(), paths.end());
  loaded.has_disassembly = atomics && std::ranges::any_of(scanned.kernels, &Kernel::is_final);
  std::ranges::move(scanned.errors, std::back_inserter(loaded.errors));
  parts[0] = {.complete = loaded.errors.empty(), .kernels = std::move(scanned.kernels)};

  loaded.report = results::merge_reports(std::move(parts));
  finalize_report(loaded.report);
  return loaded;
}

void InputLoader::require_applicable_options(
    const std::vector<const LoadedInputs*>& results) const {
  const auto has_kernel = [&](const auto& predicate) {
    return std::ranges::any_of(results, [&](const LoadedInputs* loaded) {
      return std::ranges::any_of(loaded->report.kernels, predicate);
    });
  };
  const auto has_launch = [&](const auto& predicate) {
    return std::ranges::any_of(results, [&](const LoadedInputs* loaded) {
      return std::ranges::any_of(loaded->report.launches, predicate);
    });
  };
  const std::string_view other_filters = names.size() + targets.size() + excluded_names.size() > 1
                                             ? " that the other filters keep"
                                             : "";
  for (const auto& pattern : names) {
    if (has_kernel([&](const Kernel& kernel) {
          return kernel.is_placeholder() || matches_pattern(pattern, kernel.name);
        }) ||
        has_launch([&](const auto& row) { return matches_pattern(pattern, row.title()); }))
      continue;
    throw Error(concat("--name \"", pattern, "\" matches no kernel", other_filters,
                       "; a pattern must match the whole name, as in '*Flux*'"));
  }
  for (const auto& pattern : targets) {
    if (has_kernel([&](const Kernel& kernel) {
          return model::may_run_on_target(pattern, kernel.target);
        }) ||
        has_launch([&](const auto& row) { return matches_target(pattern, row.kernel.target); }))
      continue;
    throw Error(concat("--target \"", pattern, "\" matches no kernel", other_filters));
  }
  if (atomics && std::ranges::none_of(results, &LoadedInputs::has_disassembly) &&
      !has_kernel([](const Kernel& kernel) { return kernel.atomics.has_value(); })) {
    throw Error(
        "--atomics applies to no input: it needs a binary with machine code, or a report that was "
        "written with --atomics");
  }
  if (block_size > 0 && !has_kernel([&](const Kernel& kernel) {
        return kernel.code && kernel.occupancy_block_size == block_size;
      })) {
    throw Error(concat("--block-size ", block_size,
                       " applies to no input: it needs scanned machine code for a target whose "
                       "occupancy is known"));
  }
}

Report InputLoader::load_report(const std::string& path) const {
  auto report =
      parse_stored_report(support::read_file(path, serialization::max_report_bytes), path);
  finalize_report(report);
  return report;
}

void InputLoader::finalize_report(Report& report) const {
  report.environment.try_emplace("assay.version", ASSAY_VERSION);
  std::erase_if(report.kernels, [&](const Kernel& kernel) {
    return !kernel.is_placeholder() && !matches_name_filter(kernel.name);
  });
  filter_by_target(report.kernels, targets);
  std::erase_if(report.launches, [&](const model::LaunchStatistics& row) {
    return !matches_name_filter(row.title()) || !matches_target_filter(row.kernel.target);
  });
  resolve_unknown_spills(report.launches, threads);
  results::combine_launches(report.launches);
  // Occupancy is also recomputed for stored kernels, so that both sides of a diff use one model.
  constexpr std::size_t batch_size = 2048;
  support::for_each_index(
      (report.kernels.size() + batch_size - 1) / batch_size, threads, [&](std::size_t index, int) {
        for (auto i = index * batch_size;
             i < std::min((index + 1) * batch_size, report.kernels.size()); ++i) {
          if (report.kernels[i].code)
            diff::set_occupancy(report.kernels[i],
                                block_size > 0 ? Count(block_size) : std::nullopt);
        }
      });
}

}  // namespace assay::cli
