#include <assay/support/file.hpp>

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include <assay/support/error.hpp>

namespace assay::support {
namespace {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

Error make_file_error(const std::filesystem::path& path, const char* action, int code) {
  return Error(path.string() + ": cannot " + action + ": " + std::strerror(code));
}

/// Errors name `path`, for which `file` may be a temporary file.
void write_all(File file, const std::filesystem::path& path,
               const std::function<void(const Sink&)>& produce) {
  if (!file) throw make_file_error(path, "write", errno);
  produce([&](std::string_view chunk) {
    if (std::fwrite(chunk.data(), 1, chunk.size(), file.get()) == chunk.size()) return;
    throw make_file_error(path, "write", errno);
  });
  if (std::fclose(file.release()) != 0) throw make_file_error(path, "write", errno);
}

}  // namespace

std::string read_file(const std::filesystem::path& path, std::size_t max_bytes) {
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) throw make_file_error(path, "read", errno);
  const auto enforce_limit = [&](std::size_t size) {
    if (size <= max_bytes) return;
    throw Error(path.string() + ": larger than the limit of " + std::to_string(max_bytes) +
                " bytes");
  };
  std::string content;
  std::error_code not_regular;
  if (const auto size = std::filesystem::file_size(path, not_regular); !not_regular) {
    enforce_limit(size);
    content.reserve(size);
  }
  std::array<char, 1 << 16> chunk{};
  while (const auto count = std::fread(chunk.data(), 1, chunk.size(), file.get())) {
    enforce_limit(content.size() + count);
    content.append(chunk.data(), count);
  }
  if (std::ferror(file.get())) throw make_file_error(path, "read", errno);
  return content;
}

void reject_binary_output_path(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return;
  const File file(std::fopen(path.c_str(), "rb"));
  std::array<char, 512> buffer{};
  const std::string_view prefix(buffer.data(),
                                file ? std::fread(buffer.data(), 1, buffer.size(), file.get()) : 0);
  if (prefix.find('\0') != prefix.npos || prefix.starts_with("#!") || prefix.starts_with("!<"))
    throw Error(path.string() + ": is a binary file or a program, so it is not replaced");
}

void replace_file(const std::filesystem::path& path, std::string_view content) {
  replace_file(path, [&](const Sink& sink) { sink(content); });
}

void replace_file(const std::filesystem::path& path,
                  const std::function<void(const Sink&)>& produce) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const auto status = fs::status(path, ignored);
  if (fs::exists(status) && !fs::is_regular_file(status)) {  // such as /dev/stdout or a pipe
    return write_all(File(std::fopen(path.c_str(), "wb")), path, produce);
  }
  const auto target = fs::exists(status) ? fs::canonical(path) : path;  // a link stays a link
  const fs::path temporary = target.string() + ".tmp" + std::to_string(getpid());
  try {
    write_all(File(std::fopen(temporary.c_str(), "wbx")), path, produce);
    if (fs::exists(status)) fs::permissions(temporary, status.permissions(), ignored);
    if (std::rename(temporary.c_str(), target.c_str()) != 0)
      throw make_file_error(path, "write", errno);
  } catch (...) {
    fs::remove(temporary, ignored);
    throw;
  }
}

}  // namespace assay::support
