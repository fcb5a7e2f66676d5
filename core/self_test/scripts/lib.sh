# shellcheck shell=bash
# Shared by the tests in this directory. Each takes two arguments: a work directory that the tests
# share, and the directory of the built programs.
set -euo pipefail
source_directory=$(cd "$(dirname "${BASH_SOURCE[0]}")/../../.." && pwd)
work_directory=$1
export HOME=$work_directory/home
unset ASSAY_COMMAND ASSAY_STRICT ASSAY_TIER ASSAY_POINT ASSAY_KNOWN_FAULTS

# The whole suite would take minutes to build in each test. This case is no race, so its result
# does not depend on the load.
export one_case=range_with_a_work_tag

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# enter_new_directory NAME: changes to an empty subdirectory NAME of the work directory.
enter_new_directory() {
  rm -rf "${work_directory:?}/$1"
  mkdir -p "$work_directory/$1"
  cd "$work_directory/$1"
}

# expect_status STATUS COMMAND...: writes the output of COMMAND to output.txt.
expect_status() {
  local expected=$1 actual=0
  shift
  "$@" >output.txt 2>&1 || actual=$?
  ((actual == expected)) || fail "$*: expected exit status $expected, actual $actual:"$'\n'"$(tail -n 40 output.txt)"
}

# expect_match FILE PATTERN and expect_no_match FILE PATTERN: PATTERN is an extended regular expression.
expect_match() { grep -Eq -- "$2" "$1" || fail "$1 does not match $2:"$'\n'"$(tail -n 40 "$1")"; }
expect_no_match() { ! grep -Eq -- "$2" "$1" || fail "$1 matches $2:"$'\n'"$(tail -n 40 "$1")"; }

# expect_output STATUS PATTERN COMMAND...: checks both the exit status and the output.
expect_output() {
  expect_status "$1" "${@:3}"
  expect_match output.txt "$2"
}

# wait_until COMMAND...: retries until COMMAND succeeds, for at least a minute.
wait_until() {
  local attempt
  for ((attempt = 0; attempt < 600; ++attempt)); do
    "$@" && return
    sleep 0.1
  done
  fail "timeout waiting for: $*"
}

# get_doc_block NAME: prints the block of shell commands that follows `<!-- test: NAME -->` in the docs.
get_doc_block() {
  find "$source_directory/docs" "$source_directory"/*.md -name '*.md' -exec awk -v marker="<!-- test: $1 -->" '
    /^```/ { inside = previous == marker; previous = ""; next }
    inside; { previous = $0 }' {} + | grep . || fail "the docs have no block named $1"
}

# run_doc_block NAME: runs that block.
run_doc_block() {
  local commands
  commands=$(get_doc_block "$1") || return
  bash -euo pipefail -c "$commands"
}

# use_assay PREFIX: puts that Assay on PATH, with `validate` restricted to $one_case.
use_assay() {
  mkdir -p path
  cat >path/assay <<'SCRIPT'
#!/bin/sh
if [ "$1" = validate ]; then shift && set -- validate --case "$one_case" "$@"; fi
exec "$assay_prefix/bin/assay" "$@"
SCRIPT
  chmod +x path/assay
  export assay_prefix=$1 PATH=$PWD/path:$PATH
}

# copy_checkout: copies the project to the current directory.
copy_checkout() {
  cp -r "$source_directory"/{CMakeLists.txt,CMakePresets.json,LICENSE,*.md,ci,cmake,core,docs,examples,tools} .
}

# expect_example_passed BUILD_DIRECTORY: both of the example's programs ran and passed.
expect_example_passed() {
  expect_match "$1/report/assay-suite/summary.txt" 'openmp: 1 pass'
  expect_match "$1/report/flux-tests/summary.txt" 'openmp: 1 pass, 1 skip'
}
