#!/usr/bin/env bash
# docs/guides/ci.md and the templates' commands, with the Assay of the .tar.gz.
source "$(dirname "$0")/lib.sh"
enter_new_directory ci
use_assay "$work_directory/unpacked here"
touch before
export BACKEND=openmp GPU_RUNNER=h100 GITHUB_STEP_SUMMARY=$PWD/step_summary.md

# run_template NAME: runs its commands, and checks that each file that it publishes exists.
run_template() {
  local template=$source_directory/ci/templates/$1.yml file
  bash -euc "$(sed -n 's/^ *run: //p; s/^ *- \(assay .*\)/\1/p' "$template" | grep .)" || return
  while read -r file; do
    [[ -s $file ]] || fail "$1 publishes $file, which is missing"
  done < <(grep -o 'assay-build/[a-z/.]*' "$template")
}

expect_output 1 FAILED run_doc_block compare-with-baseline
expect_match assay-build/report/summary.md '--accept'
expect_status 0 run_doc_block create-baseline
expect_status 0 run_doc_block compare-with-baseline
expect_status 0 run_template github-actions
expect_match step_summary.md '.'
expect_status 0 run_template gitlab-ci

# The baseline has a case that no longer runs, until that is accepted.
sed -i "s/openmp\.$one_case/openmp.gone/" baselines/h100.json
expect_output 1 FAILED run_template gitlab-ci
expect_match assay-build/report/summary.md 'gone'
expect_status 0 assay report assay-build/report/report.json --baseline baselines/h100.json --accept
expect_status 0 run_template gitlab-ci

touch built
expect_status 0 assay validate --no-build --results 'else where'
expect_match 'else where/junit.xml' "$one_case"
[[ ! $(find assay-build -newer built) ]] || fail "--no-build wrote in the build directory"
[[ ! $(find "$assay_prefix" -newer before) ]] || fail "Assay wrote in its prefix"

# A cancelled job terminates its cases and writes an incomplete report.
mkdir -p hung/bin
cat >hung/bin/assay-suite <<SCRIPT
#!/bin/sh
[ "\$ASSAY_STEP" ] && exec '$PWD/assay-build/bin/assay-suite'
echo \$\$ >'$PWD/case.pid' && exec sleep 600
SCRIPT
chmod +x hung/bin/assay-suite
assay validate --no-build --build-dir hung >output.txt 2>&1 &
until [[ -s case.pid ]]; do
  kill -0 $! || fail "$(cat output.txt)"
  sleep 0.1
done
kill $!
! wait $! || fail "a cancelled run passed"
expect_match output.txt 'assay: interrupted'
expect_match hung/report/report.json '"complete": false'
expect_match hung/report/summary.md '[Ii]ncomplete|INCOMPLETE'
! grep -qs '^State:.S' "/proc/$(cat case.pid)/status" || fail "its case still runs"
