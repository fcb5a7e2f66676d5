#!/usr/bin/env bash
# The example runs the suite and its own cases with an installed Assay.
source "$(dirname "$0")/lib.sh"
enter_new_directory own_project
mkdir own
printf '%s\n' "ASSAY_CASE:STRING=$one_case" 'ASSAY_WITH_COMMAND:STRING=OFF' >own/CMakeCache.txt
expect_status 0 run_doc_block own-project
expect_example_passed own
