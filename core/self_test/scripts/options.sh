#!/usr/bin/env bash
# The command lines of the scripts in ci/.
source "$(dirname "$0")/lib.sh"
enter_new_directory options
ci=$source_directory/ci

for script in validate fleet bisect test lint install-{kokkos,libraries,toolchains}; do
  expect_output 0 "^Usage: ci/$script" "$ci/$script" --help
  expected_status=2
  [[ $script != bisect ]] || expected_status=128
  [[ $script == fleet ]] ||
    expect_output "$expected_status" "unknown option --absent; see ci/$script --help" "$ci/$script" --absent
done
expect_output 2 'unknown option --absent; see ci/validate' "$ci/fleet" --nodes gpu01 --absent

expect_output 2 '--jobs needs a value' "$ci/validate" --jobs
expect_output 2 '--jobs needs a value' "$ci/validate" --jobs=
expect_output 2 '--jobs takes a positive integer, not 0$' "$ci/validate" --jobs 0
expect_output 2 '--tier takes default or full, not a=b$' "$ci/validate" --strict --tier=a=b
expect_output 2 '--backend takes one of cuda, hip, .*, hpx.*, not metal$' "$ci/validate" --backend HPX --backend metal
expect_output 2 'mutually exclusive' "$ci/validate" --build-only --no-build
expect_output 2 'the arguments of ctest cannot apply' "$ci/validate" --build-only -- --help
expect_output 2 '--wait takes a time .*, not 5$' "$ci/fleet" --slurm --gres=gpu:4 --slurm=--account=a --wait 5
expect_output 2 '--tier takes default or full, not ful$' "$ci/fleet" --nodes gpu01 --tier=ful
[[ $(ls) == output.txt ]] || fail "a usage error created files: $(ls)"
