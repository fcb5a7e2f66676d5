#include "input_files.hpp"

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include <assay/binary/mapping.hpp>
#include <assay/output/table/table.hpp>
#include <assay/serialization/report_json.hpp>
#include <assay/support/concat.hpp>
#include <assay/support/file.hpp>

namespace assay::cli {

using support::concat;

namespace {

/// Lists each directory once, however many symbolic links lead to it.
class DirectoryWalker {
 public:
  using Path = std::filesystem::path;

  explicit DirectoryWalker(InputFiles& files) : m_files(files) {}

  void walk_tree(const Path& root) {
    std::error_code error;
    m_root = std::filesystem::canonical(root, error);
    walk_directory(root);
    // Links come last, so that a directory with several paths is named by the one with no link.
    while (!m_directory_links.empty()) {
      for (const auto& link : std::exchange(m_directory_links, {})) follow_directory_link(link);
    }
  }

 private:
  void add_error(const Path& path, std::error_code error) {
    m_files.errors.push_back(concat(path.string(), ": cannot read: ", error.message()));
  }

  void follow_directory_link(const Path& link) {
    std::error_code error;
    const auto target = std::filesystem::canonical(link, error);
    if (error) return add_error(link, error);
    // Following it would mix the files of neighbouring builds into this one.
    if (target != m_root && std::ranges::mismatch(target, m_root).in1 == target.end()) {
      m_files.binaries.push_back(
          {.path = link, .unread_reason = "link to a parent of the scanned directory"});
    } else {
      walk_directory(link);
    }
  }

  void walk_directory(const Path& directory) {
    std::error_code error;
    const auto resolved = std::filesystem::canonical(directory, error);
    if (error) return add_error(directory, error);
    if (!m_visited_directories.insert(resolved).second) return;
    std::vector<std::string> paths;
    for (std::filesystem::directory_iterator entry(directory, error), end; !error && entry != end;
         entry.increment(error)) {
      paths.push_back(entry->path());
    }
    if (error) add_error(directory, error);
    std::ranges::sort(paths);
    for (const auto& path : paths) add_entry(path);
  }

  void add_entry(const Path& path) {
    std::error_code error;
    auto status = std::filesystem::symlink_status(path, error);
    if (error) return add_error(path, error);
    const bool is_link = is_symlink(status);
    if (is_link) status = std::filesystem::status(path, error);
    if (error)
      return m_files.binaries.push_back({.path = path, .unread_reason = "dangling symbolic link"});
    if (is_directory(status))
      return is_link ? m_directory_links.push_back(path) : walk_directory(path);
    if (!is_regular_file(status)) return;
    // A link within one directory, as libx.so is to libx.so.1, would only be read twice.
    if (is_link && !std::filesystem::read_symlink(path, error).has_parent_path() && !error) return;
    constexpr std::string_view object_extensions[]{".o", ".cubin", ".fatbin", ".hsaco", ".zebin"};
    const bool must_be_binary =
        std::ranges::count(object_extensions, path.extension().native()) > 0;
    m_files.binaries.push_back({.path = path, .allows_unknown_format = !must_be_binary});
  }

  InputFiles& m_files;
  Path m_root;
  std::set<std::string> m_visited_directories;
  std::vector<Path> m_directory_links;
};

void add_input_file(const std::string& path, InputFiles& files) {
  std::error_code ignored;
  const bool is_regular = std::filesystem::is_regular_file(path, ignored);
  binary::Mapping mapping;
  try {
    if (is_regular) mapping = binary::Mapping::map_file(path);
  } catch (const Error& error) {
    throw Error(concat(path, ": ", error.what()));
  }
  if (!is_regular) files.pipe_content = support::read_file(path, serialization::max_report_bytes);
  const std::string_view content = is_regular ? mapping.bytes().text() : files.pipe_content;
  const auto start = content.find_first_not_of(" \t\r\n\xef\xbb\xbf");
  if (start == content.npos) throw Error(concat(path, ": is empty"));
  if (content[start] == '{' || path.ends_with(".json")) {
    files.report = parse_stored_report(content, path);
  } else {
    files.binaries.push_back({.path = path, .content = is_regular ? std::string_view() : content});
  }
}

}  // namespace

model::Report parse_stored_report(std::string_view json, const std::string& path) {
  auto stored = serialization::parse_report(json, path);
  if (stored.environment.contains(output::result_property))
    throw Error(concat(path, ": is the result of diff or check; give the reports instead"));
  return stored;
}

void InputFiles::add_path(const std::string& path) {
  try {
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) {
      DirectoryWalker(*this).walk_tree(path);
    } else {
      add_input_file(path, *this);
    }
  } catch (const Error& error) {
    errors.emplace_back(error.what());
  }
}

}  // namespace assay::cli
