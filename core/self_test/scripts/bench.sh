#!/usr/bin/env bash
# `validate --bench`, with small arrays.
source "$(dirname "$0")/lib.sh"
export bin=$2 OMP_WAIT_POLICY=passive
enter_new_directory bench
mkdir -p build/bin
ln -s "$bin"/{assay,assay-suite} build/bin/

# set_bench_command COMMAND: replaces assay-bench by a script that runs COMMAND.
set_bench_command() {
  printf '#!/bin/sh\n%s\n' "$1" >build/bin/assay-bench
  chmod +x build/bin/assay-bench
}
validate() { "$source_directory/ci/validate" --no-build --build-dir build --case "$one_case" --bench "$@"; }
# shellcheck disable=SC2016 # expanded by that script
quick='"$bin/assay-bench" --quick "$@"'

expect_output 2 'without --bench' validate

set_bench_command "$quick --probe triad"
expect_status 0 validate
expect_match build/report/report.json "openmp\.$one_case"
expect_match build/report/report.json '"probe": "triad"'
expect_match build/report/report.html 'triad'
expect_status 0 "$bin/assay" report build/report/report.json --baseline baseline.json --accept
expect_status 0 validate --baseline baseline.json

# After any failure of assay-bench, the stored report must fail too.
for command in "$quick --probe control" "$quick --kokkos-num-threads=x" 'kill -KILL $$'; do
  set_bench_command "$command"
  expect_output 1 FAILED validate
  expect_match build/report/report.json "openmp\.$one_case"
  expect_output 1 FAILED "$bin/assay" report build/report/report.json
done
