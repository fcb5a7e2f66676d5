# shellcheck shell=bash
# Paths, messages and option parsing for all scripts.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck disable=SC2034 # for the calling script
{
  if [[ -e $root/ci/test ]]; then # a checkout; cmake/AssayDeps.cmake uses the same test
    deps_directory=$root/build/deps build_prefix=$root/build/ default_build_directory=$root/build/host
  else # an installation, which may be read-only
    deps_directory=${HOME:-$PWD}/.cache/assay/deps build_prefix=$PWD/assay- default_build_directory=$PWD/assay-build
  fi
  deps_directory=${ASSAY_DEPS:-$deps_directory}
  toolchains_directory=${ASSAY_TOOLCHAINS:-${XDG_CACHE_HOME:-${HOME:-$deps_directory}/.cache}/assay/toolchains}
}

source "$root/tools/scripts/options.sh"

log_message() { printf 'assay: %s\n' "$*" >&2; }

# exit_with_error MESSAGE...: for a usage error or a missing prerequisite. The exit status is
# $usage_error_status, by default 2.
exit_with_error() {
  log_message "$@"
  exit "${usage_error_status:-2}"
}

has_command() { command -v "$1" >/dev/null; }

# list_backends [KIND]: prints the names in the backend table, or those of one kind, separated by `|`.
list_backends() { sed -En "s/^  \"([a-z]+) .* ${1:-[a-z_]+}\"\)?\$/\1/p" "$root/cmake/AssayBackends.cmake" | paste -sd'|'; }

# claim_results DIRECTORY: locks DIRECTORY until this script exits, and deletes the output of the
# previous run.
claim_results() {
  # A script that another one calls for the same directory shares its lock.
  [[ $1 == "${ASSAY_CLAIMED_RESULTS:-}" ]] || export ASSAY_RUN_TOKEN=$HOSTNAME-$$-$RANDOM$RANDOM
  export ASSAY_CLAIMED_RESULTS=$1
  "$root/tools/scripts/claim-results" "$1" || exit 2
}
