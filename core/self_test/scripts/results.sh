#!/usr/bin/env bash
# The selection options of `validate`, and its handling of the results directory.
source "$(dirname "$0")/lib.sh"
bin=$2
enter_new_directory results
mkdir -p build/bin
ln -s "$bin"/{assay,assay-suite} build/bin/
validate() { "$source_directory/ci/validate" --no-build --build-dir build --results out "$@"; }
validate_one() { validate --case "$one_case" "$@"; }
outputs=(out/{report.json,junit.xml,summary.txt,summary.md,report.html})
expect_no_pass() { ! grep -ls 'PASSED\|"status": "pass"\|failures="0"' "${outputs[@]}" || fail "an earlier verdict is left"; }

echo "A partial run is marked as partial"
expect_status 0 validate_one
for file in output.txt out/summary.{txt,md} out/report.html; do expect_match "$file" 'This is a partial run'; done
expect_status 0 "$bin/assay" report out
expect_output 1 FAILED "$bin/assay" report out/cases

echo "Every requested case and backend must run"
expect_output 1 'no case ran for the backend "cuda"' validate_one --backend cuda --backend openmp
expect_match out/junit.xml '<failure'
expect_output 1 'FAILED: the report has nothing in it' validate -- -L no_such_label
expect_output 1 'requested cases have no result' validate -- -R 'heat_3d|nodal' --show-only
expect_output 1 FAILED validate_one -- -R heat_3d
expect_status 0 validate --skip managed -- -R "managed|heat_3d" -LE atomics
! grep -q '"id": ".*managed' out/report.json || fail "-LE cancelled --skip"

echo "The baseline's verdict is in every format"
expect_status 1 validate_one --baseline absent.json
for file in "${outputs[@]}"; do expect_match "$file" 'the baseline does not exist'; done

echo "A run that cannot start leaves no earlier verdict"
expect_failed_start() {
  expect_status 0 validate_one
  expect_output 2 "$1" validate "${@:2}"
  expect_no_pass
}
echo '[[fault' | tee broken.json >broken.toml
expect_failed_start 'no case has the label "atomic"' --skip atomic
expect_failed_start 'no case named "absent"' --case absent
expect_failed_start 'cannot apply: no selected case runs on a device' --device 1
expect_failed_start 'cannot read' --known-faults absent.toml
expect_failed_start 'broken.toml:1' --known-faults broken.toml
expect_failed_start 'not a readable Assay report' --baseline broken.json
expect_failed_start 'contains no built suite' --build-dir absent

echo "A usage error changes nothing"
expect_status 0 validate_one
expect_output 2 contradicts validate --case "cuda.$one_case" --backend openmp
expect_output 2 'cannot apply' "$source_directory/ci/validate" --build-only --results out --baseline b.json
expect_match out/summary.txt PASSED

echo "Only Assay's files are replaced"
echo mine | tee out/cases/input.dat >out/notes.txt
expect_status 0 validate_one
[[ $(cat out/cases/input.dat out/notes.txt) == $'mine\nmine' ]] || fail "a user's file is lost"
for file in "${outputs[@]}" out/{device-sheet.txt,cases/own.json,ctest/CTestTestfile.cmake}; do
  rm -rf out && mkdir -p out/{cases,ctest} && echo '{"mine": 1}' >"$file"
  expect_output 2 'is not the output of an Assay run' validate_one
  expect_match "$file" mine
done
mkdir project && echo mine >project/configure.log
expect_output 2 'configure.log was not written by Assay' "$source_directory/ci/validate" --build-dir project
expect_match project/configure.log mine

echo "The results directory of release 0.1.0 is recognised"
rm -rf out && cp -r "$source_directory/core/self_test/scripts/results-0.1.0" out
expect_status 0 validate_one
[[ ! -e out/cases/openmp.device_sheet.json ]] || fail "a case of the earlier run is left"

echo "One run at a time"
mkdir -p blocked/bin
cat >blocked/bin/assay-suite <<SCRIPT
#!/bin/sh
[ "\$ASSAY_STEP" ] || { touch '$PWD/started' && until [ -e '$PWD/resume' ]; do sleep 0.1; done; }
exec '$bin/assay-suite' "\$@"
SCRIPT
chmod +x blocked/bin/assay-suite
validate_one --build-dir blocked >first.txt 2>&1 &
trap 'touch resume' EXIT
until [[ -e started ]]; do kill -0 $! && sleep 0.1; done
expect_output 2 'in use by another run' validate --case heat_3d
touch resume
wait $! || fail "$(cat first.txt)"
expect_match out/summary.txt 'openmp: 1 pass'
