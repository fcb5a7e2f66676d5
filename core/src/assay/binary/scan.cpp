#include <assay/binary/scan.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <iterator>
#include <set>
#include <span>
#include <utility>

#include <assay/binary/atomics.hpp>
#include <assay/binary/catalog.hpp>
#include <assay/binary/container/archive.hpp>
#include <assay/binary/container/unsupported_format.hpp>
#include <assay/binary/decompressor.hpp>
#include <assay/binary/split.hpp>
#include <assay/support/parallel.hpp>
#include <assay/support/sort.hpp>

namespace assay::binary {
namespace {

/// The number of files that are mapped at one time. Linux allows a process 65,530 mappings.
constexpr std::size_t max_open_files = 256;

/// A device image or compressed range, and the result of reading it.
struct Task {
  ByteRange range;
  std::vector<Kernel> kernels;
  std::string error;
};

struct OpenFile {
  Mapping mapping;
  std::vector<Task> tasks;
  std::vector<std::string> member_paths;  ///< of a thin archive
  std::string error;
  bool is_skipped = false;
  std::atomic<std::uint64_t> decompressed_bytes = 0;

  /// Adds `ranges` to the file's decompressed size before they are decompressed. Throws Error if
  /// that exceeds the limit.
  void add_decompressed_sizes(const std::vector<ByteRange>& ranges) {
    for (const auto& range : ranges) {
      decompressed_bytes += std::min(range.decompressed_size, max_image_bytes);
      enforce_size_limit("total decompressed", decompressed_bytes, max_decompressed_bytes);
    }
  }
};

/// The buffers of one thread, indexed by depth, because a compressed range may contain others.
using Decompressors = std::array<Decompressor, max_nesting_depth + 1>;

/// Whether the filter keeps code for `target`, or the PTX that is beside it in `range`'s fatbin.
bool matches_filter(const ScanOptions& options, const ByteRange& range, std::string_view target) {
  return !options.matches_target_filter || options.matches_target_filter(target) ||
         (range.ptx_architecture &&
          options.matches_target_filter(support::concat("compute_", *range.ptx_architecture)));
}

/// Returns `path` with links resolved, or unchanged if that fails.
std::filesystem::path resolve_path(const std::filesystem::path& path) {
  std::error_code error;
  auto resolved = std::filesystem::canonical(path, error);
  return error ? path : resolved;
}

void open_input(const ScanInput& input, OpenFile& file) {
  if (!input.unread_reason.empty())
    return file.tasks.push_back({make_unread_range(std::string(input.unread_reason))});
  ByteRange file_range{.bytes = Bytes(input.content),
                       .allows_unknown_format = input.allows_unknown_format,
                       .has_binary_name = has_binary_extension(input.path)};
  if (input.content.data() == nullptr) {
    file.mapping = Mapping::map_file(input.path);
    file_range.bytes = file.mapping.bytes();
    if (detect_format(file_range.bytes) == Format::thin_archive) {
      const auto directory = resolve_path(input.path).parent_path();
      for (const auto& member : parse_archive(file_range.bytes).members)
        file.member_paths.push_back(directory / member.name);
      return;
    }
  }
  std::vector<ByteRange> ranges;
  split_containers(file_range, ranges);
  file.is_skipped = ranges.empty() && detect_format(file_range.bytes) == Format::unknown;
  file.add_decompressed_sizes(ranges);
  for (auto& range : ranges) file.tasks.push_back({std::move(range)});
}

void read_range(const ByteRange& range, const ScanOptions& options, OpenFile& file,
                Decompressors& decompressors, std::vector<Kernel>& kernels) {
  if (range.codec != Codec::none) {
    if (range.target.starts_with("sm_") && !matches_filter(options, range, range.target)) return;
    auto decompressed = range;
    decompressed.bytes = decompressors.at(range.depth).decompress(range);
    decompressed.codec = Codec::none;
    decompressed.decompressed_size = 0;
    ++decompressed.depth;
    std::vector<ByteRange> children;
    split_containers(std::move(decompressed), children);
    file.add_decompressed_sizes(children);
    for (const auto& child : children) read_range(child, options, file, decompressors, kernels);
    return;
  }
  auto image_kernels = read_image(range);
  if (image_kernels.empty() || !matches_filter(options, range, image_kernels.front().target))
    return;
  if (options.atomics) find_atomics(range, image_kernels);
  if (kernels.empty()) return kernels.swap(image_kernels);
  std::ranges::move(image_kernels, std::back_inserter(kernels));
}

class Scanner {
 public:
  explicit Scanner(const ScanOptions& options)
      : m_options(options), m_decompressors(options.threads) {}

  /// Reads `inputs`, and then the members of thin archives that were not read before.
  ScanResult scan_all(std::span<const ScanInput> inputs) {
    std::set<std::filesystem::path> visited_paths;
    std::vector<ScanInput> members;
    while (!inputs.empty()) {
      for (std::size_t first = 0; first < inputs.size(); first += max_open_files)
        scan_batch(inputs.subspan(first, std::min(max_open_files, inputs.size() - first)));
      if (m_member_paths.empty()) break;
      for (const auto& input : inputs) visited_paths.insert(resolve_path(input.path));
      members.clear();
      for (auto& path : std::exchange(m_member_paths, {})) {
        if (visited_paths.insert(resolve_path(path)).second)
          members.push_back({.path = std::move(path), .allows_unknown_format = true});
      }
      inputs = members;
    }
    m_decompressors.clear();
    m_result.kernels = m_catalog.extract_rows(m_options.threads);
    return std::move(m_result);
  }

 private:
  void scan_batch(std::span<const ScanInput> inputs) {
    std::vector<OpenFile> files(inputs.size());
    support::for_each_index(inputs.size(), m_options.threads, [&](std::size_t i, int) {
      auto& file = files[i];
      try {
        open_input(inputs[i], file);
      } catch (const Error& error) {
        file.error = support::concat(inputs[i].path, ": ", error.what());
      }
      file.mapping.release(file.mapping.bytes());
      if (file.tasks.empty()) file.mapping = {};
    });
    run_tasks(files);
    for (std::size_t i = 0; i < files.size(); ++i) collect_file(inputs[i].path, files[i]);
  }

  void run_tasks(std::vector<OpenFile>& files) {
    std::vector<std::pair<OpenFile*, Task*>> work;
    for (auto& file : files) {
      for (auto& task : file.tasks) work.emplace_back(&file, &task);
    }
    // Half of the threads start with the largest, so that none of those is left for the end, and
    // half with the smallest, so that the largest are not all in memory at once.
    support::sort_by(
        work, [](const auto& item) { return UINT64_MAX - item.second->range.decompressed_size; });
    std::atomic<std::size_t> front = 0;
    std::atomic<std::size_t> back = work.size();
    support::for_each_index(work.size(), m_options.threads, [&](std::size_t, int thread) {
      const auto [file, task] = work[thread % 2 == 0 ? front++ : --back];
      try {
        read_range(task->range, m_options, *file, m_decompressors[thread], task->kernels);
      } catch (const Error& error) {
        task->error = error.what();
      }
      file->mapping.release(task->range.bytes);
    });
  }

  /// Records all kernels of a file, or its first error.
  void collect_file(const std::string& path, OpenFile& file) {
    const auto format_origin = [&](const Task& task) {
      return task.range.member.empty() ? path : support::concat(path, "(", task.range.member, ")");
    };
    if (!file.is_skipped) m_result.files.push_back(path);
    for (const auto& task : file.tasks) {
      if (file.error.empty() && !task.error.empty())
        file.error = support::concat(format_origin(task), ": ", task.error);
    }
    if (!file.error.empty()) return m_result.errors.push_back(std::move(file.error));
    for (auto& task : file.tasks) m_catalog.add_image(format_origin(task), std::move(task.kernels));
    std::ranges::move(file.member_paths, std::back_inserter(m_member_paths));
  }

  const ScanOptions& m_options;
  std::vector<Decompressors> m_decompressors;
  Catalog m_catalog;
  std::vector<std::string> m_member_paths;
  ScanResult m_result;
};

}  // namespace
}  // namespace assay::binary

namespace assay::binary {

ScanResult scan(const std::vector<ScanInput>& inputs, const ScanOptions& options) {
  return binary::Scanner(options).scan_all(inputs);
}

}  // namespace assay::binary
