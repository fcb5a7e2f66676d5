#!/usr/bin/env bash
# Usage: schema.sh ASSAY GPU_BINARY KOKKOS_PROGRAM SUITE BENCH
#
# Validates the output of each program against docs/report.schema.json.
set -euo pipefail
assay=$1 binary=$2 program=$3 suite=$4 bench=$5
here=$(realpath "$(dirname "$0")")
published_schema=$here/../../../docs/report.schema.json
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

expect_failure() {
  local status=0
  "$@" || status=$?
  ((status == 1)) || { echo "expected exit status 1, actual $status: $*" && exit 1; }
}

cp "$here/schema-1.json" stored.json
"$assay" scan "$binary" -o scan.json
"$assay" trace -o trace.json -- "$program" work
expect_failure "$bench" --quick --probe triad --probe control -o bench.json
"$bench" --sweeps --quick --side 16 --probe blur_2d -o sweeps.json
sed 's/"spills": true/"spills": false/' stored.json >earlier.json
expect_failure "$assay" diff earlier.json stored.json -o diff.json
expect_failure "$assay" check --budget "$here/../binary/cross/control.toml" "$binary" -o check.json
export ASSAY_RESULTS=$work/suite
ASSAY_STEP=start "$suite"
"$suite" --gtest_filter='*.atomics_of_floating_point:*.*limit*:*.device_*'
ASSAY_STEP=finish "$suite"
mkdir nodes && cp suite/report.json nodes/ && echo '{' >nodes/cut.json
expect_failure "$assay" report nodes stored.json trace.json scan.json --expect-node absent --baseline earlier.json -o report.json
sed 's/"version": "[0-9.]*"/"version": "0.1"/' suite/report.json >other_version.json
expect_failure "$assay" report suite/report.json other_version.json stored.json trace.json -o configurations.json
"$assay" report suite/report.json trace.json scan.json --baseline baseline.json --accept -o accepted.json

# The published schema allows the fields of later releases. This release must describe all of its own.
sed 's/"additionalProperties": true/"additionalProperties": false/' "$published_schema" >closed.schema
instances=()
for file in *.json suite/report.json; do instances+=(-i "$file"); done
jsonschema "${instances[@]}" closed.schema

sed 's/"note":/"later":/' stored.json >control
jsonschema -i control "$published_schema"
expect_failure jsonschema -i control closed.schema
for mutation in 's/"schema": 1/"schema": 2/' 's/"status": "fail"/"status": "failed"/' \
  's/"registers": 9/"registers": "9"/' 's/"verified": false, //'; do
  sed "$mutation" stored.json >control
  expect_failure jsonschema -i control "$published_schema"
done
