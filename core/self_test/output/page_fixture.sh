# shellcheck shell=bash

# format_list COUNT FORMAT: FORMAT for each number from 1 to COUNT, joined by commas.
format_list() { seq -s, -f "$2" "$1"; }

# write_fixture KOKKOS_VERSION SPILLS: prints a report of 25 nodes in which every list is longer than
# the text formats show. SPILLS, true or false, applies to one kernel with a long name.
write_fixture() {
  local nodes failing_nodes long_name
  nodes=$(format_list 25 'n%02g') failing_nodes=$(format_list 22 'n%02g')
  long_name="Flux<$(format_list 60 ' Argument%g')>"
  cat <<EOF
{"schema": 1, "environment": {"kokkos": {"version": "$1"}},
 "nodes": [$(format_list 22 '{"name": "n%02g", "state": "complete", "environment": {"device": {"warning": "hot"}}}'),
  $(seq -s, -f '{"name": "n%g", "state": "complete", "environment": {"device": {"warning": "cold"}}}' 23 25)],
 "requests": [{"cases": ["cuda.teams", "cuda.tiles"], "omitted_cases": [$(format_list 7 '"cuda.omitted%g"')],
  "node": "$nodes"}],
 "cases": [
  {"id": "cuda.teams", "status": "fail", "backend": "cuda", "topic": "team", "points": 9,
   "rerun": "./assay-suite --gtest_filter=cuda.teams", "node": "$failing_nodes",
   "findings": [$(format_list 5 '{"point": "size=%g", "status": "fail", "message": "see kokkos#1"}')]},
  {"id": "cuda.teams", "status": "fail", "backend": "cuda", "topic": "team", "points": 9, "node": "n23",
   "findings": [{"point": "size=6", "status": "fail", "message": "expected 1, actual 0"}]},
  {"id": "cuda.teams", "status": "pass", "backend": "cuda", "topic": "team", "points": 9, "node": "n24,n25"},
  {"id": "cuda.tiles", "status": "known_fault", "backend": "cuda", "topic": "range", "points": 9, "node": "$nodes",
   "findings": [$(format_list 4 '{"point": "tile=%g", "status": "known_fault", "message": "no index ran",
     "reason": "Large tiles are skipped", "upstream": "kokkos#8452"}'),
    {"point": "rank=6", "status": "known_fault", "message": "aborted", "reason": "Rank 6 aborts: https://reason.invalid",
     "upstream": "(https://a.invalid/1?b=2), javascript:alert(1) http://b.invalid <a href=x>c</a> other/kokkos#3"}]}],
 "limits": [{"backend": "cuda", "name": "warp_size", "kokkos": 32, "node": "$failing_nodes"}],
 "timings": [
  {"probe": "a", "variant": "left advised", "seconds": 1, "verified": true,
   "note": "Iterate::Left, tile 64 x 4 x 1: the winner differs in its tile"},
  {"probe": "b", "variant": "advised", "seconds": 1, "verified": true, "note": "chunk 8: no other is faster"},
  {"probe": "c", "variant": "advised", "seconds": 1, "verified": true,
   "note": "team 32 x vector 4, LaunchBounds<128, 2>, occupancy 50%: fewer spills"},
  {"probe": "d", "variant": "advised", "verified": false, "note": "wrong result; chunk 8: no other is faster"},
  {"probe": "e", "variant": "kokkos", "seconds": 1, "verified": true, "note": "chunk 1"}],
 "kernels": [
  {"symbol": "a", "name": "$long_name", "variant": "grid-stride", "target": "sm_90", "spills": $2,
   "registers": $([[ $2 == true ]] && echo 128 || echo 126), "private_bytes": 24},
  {"symbol": "b", "name": "Unknown", "target": "sm_90", "registers": null},
  $(format_list 300 '{"symbol": "s", "name": "Small%g", "target": "sm_80", "registers": 40, "spills": false}')]}
EOF
}
