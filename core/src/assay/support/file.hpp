#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace assay::support {

/// Returns the content of a file or pipe. Throws Error if it is unreadable or exceeds `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

/// Throws Error if `path` is an executable or a binary file, which no output of Assay may replace.
void reject_binary_output_path(const std::filesystem::path& path);

/// Writes `content` to `path` atomically, through a temporary file. Throws Error on failure.
void replace_file(const std::filesystem::path& path, std::string_view content);

/// Receives the next chunk of a text. Throws Error if it cannot be written.
using Sink = std::function<void(std::string_view)>;

/// Writes the chunks that `produce` passes to its sink to `path` atomically. If `produce` throws,
/// an existing file is unchanged.
void replace_file(const std::filesystem::path& path,
                  const std::function<void(const Sink&)>& produce);

}  // namespace assay::support
