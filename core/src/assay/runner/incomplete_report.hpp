#pragma once

#include <filesystem>

#include <assay/model/case_result.hpp>

namespace assay::runner {

/// Adds `result` to the incomplete report at `path`, and replaces an earlier result with the same
/// id. The update is atomic and safe for concurrent processes. Does nothing if the file is missing,
/// is not an incomplete report, or cannot be locked or written.
void add_to_incomplete_report(const std::filesystem::path& path, const model::CaseResult& result);

}  // namespace assay::runner
