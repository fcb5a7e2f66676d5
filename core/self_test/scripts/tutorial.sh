#!/usr/bin/env bash
# docs/tutorial.md, in the directories of ci.sh and own_project.sh, whose builds it reuses.
source "$(dirname "$0")/lib.sh"
PATH="$work_directory/unpacked here/bin:$PATH"

cd "$work_directory/ci"
expect_output 0 'openmp: 1 pass' run_doc_block tutorial-validate
expect_match output.txt 'PASSED: .*partial run'

cd "$work_directory/own_project"
ln -sfn ../ci/assay-build assay-build
expect_output 0 'openmp: 1 pass, 1 skip' run_doc_block tutorial-own-kernel
expect_output 0 '2 launches under 2 labels, 0 failed' run_doc_block tutorial-trace
expect_output 0 '1 case compared: 0 worse' run_doc_block tutorial-report
expect_match tutorial.html flux
expect_match baseline.json "openmp\.$one_case"

command -v nvcc >/dev/null || exit 0
expect_output 0 'sm_90 .* no .*smooth\(double\*, int\)' run_doc_block tutorial-scan
expect_output 1 '^worse .*launch bound 256 -> 1024.*now spills' run_doc_block tutorial-diff
expect_output 1 '^exceeded .*smooth.* spills' run_doc_block tutorial-check
