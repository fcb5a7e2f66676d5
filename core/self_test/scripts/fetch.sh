#!/usr/bin/env bash
# The example runs the suite and its own cases with an Assay that FetchContent takes from a git URL.
source "$(dirname "$0")/lib.sh"
enter_new_directory repository
copy_checkout
git init --quiet --initial-branch main
git add .
git -c user.name=test -c user.email=test@example.invalid commit --quiet --message Assay

enter_new_directory fetch
expect_status 0 cmake -S "$source_directory/examples/own_kernels" -B own \
  "-DASSAY_REPOSITORY=file://$work_directory/repository" "-DASSAY_CASE=$one_case" -DASSAY_WITH_COMMAND=OFF
expect_status 0 cmake --build own --parallel 2
expect_status 0 ctest --test-dir own --no-tests=error
expect_example_passed own
[[ ! $(find own -name 'libassay-trace*.so' -o -name assay-bench -type f) ]] || fail "unused targets were built"
expect_status 0 cmake --install own --prefix prefix
[[ ! -e prefix ]] || fail "Assay installs itself with the project"
