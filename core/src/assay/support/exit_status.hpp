#pragma once

namespace assay::support {

/// The exit statuses of every Assay program.
inline constexpr int exit_success = 0;
inline constexpr int exit_check_failed = 1;
inline constexpr int exit_usage_error = 2;

}  // namespace assay::support
