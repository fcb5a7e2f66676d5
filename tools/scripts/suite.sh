# shellcheck shell=bash
# Runs a built suite under CTest.
# shellcheck disable=SC2154 # root is set by common.sh, and assay and device_id by validate

# stop_ctest PID: also terminates its children. CTest leaves its tests running when it is terminated.
stop_ctest() {
  local test_pids
  read -ra test_pids < <(cat /proc/"$1"/task/*/children 2>/dev/null) || true
  kill "$1" "${test_pids[@]}" 2>/dev/null || true
  log_message "interrupted; the report contains the cases that had finished"
}

# run_suite PROGRAM RESULTS CTEST_ARGUMENT...: writes only in RESULTS, which the caller has claimed,
# so that many machines can share one build. Returns 1 if the run fails, and 2 for a usage error.
run_suite() {
  local program=$1 results=$2 status=0
  local requested_file=$results/ctest/requested.txt
  shift 2
  mkdir -p "$results/ctest"
  # The paths go through the environment, where no character needs quoting.
  # shellcheck disable=SC2016 # CMake's variables
  printf '%s\n' 'include("$ENV{assay_root}/cmake/AssayDiscoverTests.cmake")' \
    'assay_discover_tests(assay-suite "$ENV{assay_program}" "$ENV{assay_results}" cmake NO_FIXTURES)' \
    >"$results/ctest/CTestTestfile.cmake"
  local ctest=(env "assay_root=$root" "assay_program=$program" "assay_results=$results"
    ctest --test-dir "$results/ctest")
  run_step() { ASSAY_STEP=$1 ASSAY_RESULTS=$results "$program"; }

  run_step start 2>"$results/ctest/start.log" || status=$?
  if ((status > 2)); then # the program does not load: ctest prints the reason, and writes the report
    "${ctest[@]}" --show-only 2>&1 | sed -n 's/^ *\(assay: .*\)/\1/p' >&2 || true
    return 1
  elif ((status)); then
    cat "$results/ctest/start.log" >&2
    ((status != 1)) || run_step finish >/dev/null || true
    return "$status"
  fi

  "${ctest[@]}" "$@" --show-only | sed -n 's/^ *Test *#[0-9]*: \([^ ]*\)$/\1/p' >"$requested_file" || return 2
  if [[ $device_id && -s $requested_file ]] && ! grep -Eq "^($(list_backends device))\." "$requested_file"; then
    log_message "--device $device_id cannot apply: no selected case runs on a device"
    return 2
  fi

  local interrupted=''
  "${ctest[@]}" --progress --no-tests=error --no-label-summary "$@" &
  # shellcheck disable=SC2064 # expands the PID now
  trap "interrupted=yes; stop_ctest $!" INT TERM HUP
  wait $! || status=$?
  trap - INT TERM HUP
  wait
  [[ ! $interrupted ]] && ((status < 128)) || return 1
  ASSAY_REQUESTED_CASES=$requested_file run_step finish >/dev/null || return
  return $((status != 0))
}

# run_benchmarks PROGRAM RESULTS BACKENDS: adds timings to the report in RESULTS. BACKENDS is a CMake
# list; if it is empty, Kokkos's default backend is timed.
run_benchmarks() {
  local program=$1 results=$2 backend_names backend status=0
  IFS=';' read -ra backend_names <<<"$3"
  for backend in "${backend_names[@]:-}"; do
    echo
    rm -f "$results"/ctest/{bench,merged}.json
    "$program" ${backend:+--backend "$backend"} -o "$results/ctest/bench.json" || status=1
    "$assay" report "$results"/{report,ctest/bench}.json -o "$results/ctest/merged.json" 2>/dev/null || status=1
    mv "$results/ctest/merged.json" "$results/report.json" || status=1
  done
  return "$status"
}

# write_verdict RESULTS BASELINE: rewrites the report in every format, so that each verdict includes
# the timings and the comparison with BASELINE, which may be empty.
# Returns the status of `assay report`.
write_verdict() {
  local results=$1 baseline=$2 status=0 name
  write_format() { "$assay" report "$results/report.json" ${baseline:+--baseline "$baseline"} "$@"; }
  rm -f "$results"/{junit.xml,summary.txt}
  write_format --format summary >"$results/ctest/summary.txt" || status=$?
  ((status < 2)) || return "$status"
  printf 'Report: %s\n' "${results//[[:cntrl:]]/?}/report.json" >>"$results/ctest/summary.txt"
  mv "$results/ctest/summary.txt" "$results/"
  for name in junit.xml report.html summary.md ${baseline:+ctest/verdict.json}; do
    write_format -o "$results/$name" 2>"$results/ctest/report.log" || (($? == 1)) ||
      { cat "$results/ctest/report.log" >&2 && return 2; }
  done
  [[ ! $baseline ]] || mv "$results/ctest/verdict.json" "$results/report.json"
  return "$status"
}
