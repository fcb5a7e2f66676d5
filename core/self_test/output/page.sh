#!/usr/bin/env bash
# Usage: page.sh ASSAY
#
# Tests the report page in Chromium, for one configuration and for two. Each control breaks features
# of the page with sed, and checks that their assertions then fail.
set -euo pipefail
assay=$1
test_directory=$(realpath "$(dirname "$0")")
source "$test_directory/browser.sh"
source "$test_directory/page_fixture.sh"
work_directory=$(mktemp -d)
trap 'rm -rf "$work_directory"' EXIT
cd "$work_directory"

# write_report ARGUMENT...: every fixture has a failing case, so the expected exit status is 1.
write_report() { "$assay" report "$@" || (($? == 1)); }

# expect_result PAGE TEST TEXT...: runs TEST.js in PAGE, and requires each TEXT in its result.
expect_result() {
  local result text
  result=$(run_in_page "$1" "$test_directory/browser_harness.js" "$test_directory/$2.js")
  for text in "${@:3}"; do
    [[ $result == *"$text"* ]] && continue
    echo "$2 in $1: expected \"$text\", actual: $result" >&2
    exit 1
  done
}

expect_pass() { expect_result "$1" "$2" 'no assertion failed'; }

schema_report=$test_directory/../serialization/schema-1.json
sed 's/"spills": true/"spills": false/' "$schema_report" >baseline.json
kernels=$(format_list 500 '{"symbol": "s", "name": "filler %g", "target": "sm_80", "registers": 40, "occupancy": 0.5}')
echo "{\"schema\": 1, \"kernels\": [$kernels]}" >kernels.json
write_report "$schema_report" kernels.json --baseline baseline.json -o schema.html
expect_pass schema.html page_test

sed 's/element.append(child)/element.append(child.at ? document.createRange().createContextualFragment(child) : child)/' \
  schema.html >control.html
expect_result control.html page_test 'markup from the report:'

for version in 5.0.0 5.1.0; do
  write_fixture $version false >"old-$version.json"
  write_fixture $version true >"new-$version.json"
done
write_report old-5.0.0.json old-5.1.0.json -o old.json
write_report new-5.0.0.json --baseline old-5.0.0.json -o single.html
write_report new-5.0.0.json new-5.1.0.json --baseline old.json -o multiple.html
for page in single.html multiple.html; do
  expect_pass $page page_desktop_test
  expect_pass $page page_regression_test
  WINDOW_SIZE=390,800 expect_pass $page page_phone_test
done

sed -e 's/writeText(element.textContent)/writeText("")/' \
  -e 's/, cuda.omitted6, cuda.omitted7/ and 2 more/' \
  -e 's/|https:/|https?:/' \
  -e 's/ChunkSize/Chunk/' \
  -e 's/-webkit-line-clamp: 3;//' \
  -e "s/=== 'yes' ? \`yes/=== '' ? \`yes/" \
  -e 's/viewport.scrollTop = 0/viewport.scrollTop = 500/' \
  -e 's/(max-width: 640px)/(max-width: 1px)/' \
  -e "s/html('mark'/html('span'/" single.html >control.html
expect_result control.html page_desktop_test 'rerun copies:' 'abbreviation:' 'links:' 'policies:' \
  'clamped name:' 'search for spill:' 'top after a sort:' 'top after a search:'
expect_result control.html page_regression_test 'marked metrics:'
WINDOW_SIZE=390,800 expect_result control.html page_phone_test 'visible [data-title=change]:'
