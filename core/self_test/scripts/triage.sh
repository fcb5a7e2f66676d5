#!/usr/bin/env bash
# docs/guides/triage.md: git bisect finds a fault that one commit injects into Kokkos's headers.
source "$(dirname "$0")/lib.sh"
enter_new_directory triage
use_assay "$work_directory/unpacked here"
ln -s ../ci/assay-build step # reuses the libraries built there
ln -s step assay-bisect
cp -a "$Kokkos_ROOT" kokkos
export Kokkos_ROOT=$PWD/kokkos

# As a real install does, this gives a changed header an old time.
export header original=$PWD/original.hpp
header=$(find "$Kokkos_ROOT" -name Kokkos_Core.hpp)
cp -p "$header" "$original"
cat >install-kokkos <<'SCRIPT'
#!/bin/sh
cat "$original" change.hpp >"$header" && touch -r "$original" "$header"
SCRIPT
chmod +x install-kokkos

expect_status 0 run_doc_block bisect-step
expect_output 1 '^assay: passes$' assay bisect --find-fix "openmp.$one_case"
expect_output 125 'cannot be tested' assay bisect "openmp.$one_case" --point 'no such point'
expect_output 128 '"no_such_case"' assay bisect openmp.no_such_case
expect_output 128 'name one case with its backend' assay bisect "$one_case"
expect_output 128 'set Kokkos_ROOT' env -u Kokkos_ROOT assay bisect "openmp.$one_case"
Kokkos_ROOT=$PWD/nothing expect_output 125 'Kokkos_ROOT is' assay bisect --build-dir other "openmp.$one_case"

git init --quiet history
cd history
commit_header() {
  echo "$2" >change.hpp
  git add change.hpp
  git -c user.name=test -c user.email=test@example.invalid commit --quiet --message "$1"
}
fault='#define atomic_add(address, value) atomic_add(address, 2 * (value))'
commit_header first '// first'
commit_header harmless '// second'
commit_header culprit "$fault"
commit_header last "$fault // last"
BAD=HEAD GOOD=HEAD~3 expect_status 0 run_doc_block git-bisect
[[ $(git log -1 --format=%s refs/bisect/bad) == culprit ]] || fail "expected the commit \"culprit\": $(cat output.txt)"

echo '#include <does_not_compile>' >change.hpp
../install-kokkos
expect_output 125 does_not_compile assay bisect --build-dir ../step "openmp.$one_case"

# A budget, on a source that does not compile with this Kokkos, and then on a project's kernels.
cd ..
budgets=$source_directory/core/self_test/binary/cross
echo '#include <Kokkos_Core.hpp>' >uses_kokkos.cpp
expect_output 125 does_not_compile assay bisect --budget "$budgets/plain.toml" uses_kokkos.cpp
expect_output 128 'cannot read missing.toml' assay bisect --budget missing.toml uses_kokkos.cpp
command -v nvcc >/dev/null || exit 0
mkdir project
printf '%s\n' 'cmake_minimum_required(VERSION 3.25)' 'project(Plain NONE)' \
  "add_custom_target(plain nvcc -arch=sm_90 -cubin [[$budgets/plain.cu]] VERBATIM)" >project/CMakeLists.txt
expect_status 0 assay bisect --budget "$budgets/plain.toml" --project project --target plain
expect_output 1 '^assay: fails$' assay bisect --budget "$budgets/control.toml" --project project --target plain
