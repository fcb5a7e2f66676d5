#!/usr/bin/env bash
# The command builds alone and statically, and a prefix, a .tar.gz and a .deb contain the same Assay.
source "$(dirname "$0")/lib.sh"
[[ ! -d $work_directory ]] || chmod -R u+w "$work_directory"
enter_new_directory home
enter_new_directory 'unpacked here'
enter_new_directory checkout
copy_checkout
expect_status 0 run_doc_block install

tar -xf build/packages/assay-*.tar.gz -C '../unpacked here' --strip-components=1
dpkg -x build/packages/assay_*.deb ../deb
expect_output 0 libgmock-dev dpkg-deb --field build/packages/assay_*.deb Depends
enter_new_directory checkout # deletes the sources and the build, which the installation must not need
for prefix in "$work_directory/unpacked here" "$work_directory/deb/usr"; do
  expect_status 0 diff -r "$HOME/.local/share" "$prefix/share"
  expect_output 0 '^Usage: assay validate' "$prefix/bin/assay" validate --help
done

cp "$work_directory/deb/usr/bin/assay" alone
rm -r "$work_directory/deb"
expect_output 1 'not a dynamic executable' ldd alone
expect_output 0 '^assay [0-9]+\.[0-9]+\.[0-9]+$' ./alone --version
expect_output 2 'needs a whole installed Assay' ./alone validate
for command in '' validate fleet bisect scan diff check trace report; do
  expect_output 0 '^Examples?:' "$HOME/.local/bin/assay" ${command:+"$command"} --help
done

printf '%s\n' 'cmake_minimum_required(VERSION 3.25)' 'project(Budgets NONE)' \
  'find_package(Assay REQUIRED COMPONENTS command)' 'add_custom_target(t ALL Assay::assay --version)' >CMakeLists.txt
expect_status 0 env -u Kokkos_ROOT cmake -B b "-DAssay_ROOT=$work_directory/unpacked here"
expect_output 0 '^assay [0-9]' cmake --build b
