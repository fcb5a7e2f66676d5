#!/usr/bin/env bash
# Usage: new_hardware.sh WORK_DIRECTORY BUILD_DIRECTORY
#
# docs/guides/new-hardware.md and `assay fleet`, with the built suite and the cluster of cluster.sh.
source "$(dirname "$0")/lib.sh"
source "$source_directory/core/self_test/scripts/cluster.sh"
build_directory=$2

namespaces=(unshare --net --uts --pid --fork --mount-proc --kill-child)
if [[ ${3:-} != inside ]]; then
  "${namespaces[@]}" true || { echo "SKIPPED: a private Slurm needs namespaces, and so root"; exit 77; }
  exec "${namespaces[@]}" "$0" "$@" inside
fi
cluster=$(mktemp -d) # a socket's path must be short
trap 'rm -rf "$cluster"' EXIT
start_cluster "$cluster"

enter_new_directory "100%N it's \$(new)"
expect_status 0 cmake --install "$build_directory" --prefix prefix
mkdir assay-build path
ln -s "$build_directory/bin" assay-build/bin
cat >path/assay <<'SCRIPT'
#!/bin/sh
case $1 in validate | fleet) set -- "$@" --no-build -- -R "device_sheet|$one_case" ;; esac
exec "$real_assay" "$@"
SCRIPT
chmod +x path/assay
export real_assay=$PWD/prefix/bin/assay PATH=$PWD/path:$PATH
fleet=assay-build/fleet

expect_node_state() {
  local actual
  actual=$(grep -A1 "\"name\": \"$1\"" "$fleet"/report.json | sed -n 's/.*"state": "\(.*\)".*/\1/p') || true
  [[ $actual == "$2" ]] || fail "node $1: expected $2, actual $actual:"$'\n'"$(cat output.txt)"
}
expect_empty_queue() { [[ ! $(squeue --noheader) ]] || fail "jobs are left: $(squeue)"; }

echo "One machine"
expect_status 0 run_doc_block validate
expect_output 0 '^  team_size +([0-9]+) +- +\1 ' run_doc_block device-sheet
expect_match assay-build/report/report.html team_scratch_level1_bytes
expect_status 0 run_doc_block report-page
expect_match new-hardware.html team_scratch_level1_bytes

echo "Two healthy nodes"
expect_status 0 run_doc_block fleet-nodes
expect_node_state gpu01 complete
expect_node_state gpu02 complete
expect_match "$fleet"/report.html gpu02
scontrol show jobs >jobs.txt
expect_match jobs.txt 'TresPerNode=gres.gpu:1'

echo "A node that differs, and one that is down"
expect_status 1 run_doc_block fleet-partition
expect_node_state gpu03 complete
expect_node_state gpu04 missing
expect_match output.txt 'device\.driver .* gpu03$'
expect_match output.txt 'device_sheet .* pass +gpu03$'
expect_match output.txt 'gpu04: not run: its Slurm state is down \(fan\)'
expect_match output.txt '1 node never reported; 1 node differs'
expect_no_match output.txt '^  gpu0[12]:'

echo "A busy node, whose earlier results must not count"
blocking_job=$(sbatch --parsable --partition=gpu --nodelist=gpu02 --output=/dev/null --wrap='sleep 600')
is_job_running() { [[ $(squeue --noheader --states=running) ]]; }
wait_until is_job_running
expect_status 1 assay fleet --nodes gpu02 --wait 1s
expect_node_state gpu02 missing
expect_match output.txt 'gpu02: not started within 1 s'
[[ $(squeue --noheader --format=%i) == "$blocking_job" ]] || fail "only the other user's job must be left"
scancel "$blocking_job"

echo "A node that runs too long"
endless_options=(--no-build --jobs 1 -- -R "$one_case" --repeat until-fail:1000000)
expect_output 1 'gpu01: stopped after 1 s' "$real_assay" fleet --nodes gpu01 --time 1s "${endless_options[@]}"
expect_empty_queue

echo "Ctrl-C"
env --default-signal=INT setsid "$real_assay" fleet --nodes gpu01 --results stopped --no-build --tier full --jobs 1 \
  >output.txt 2>&1 &
has_passed_case() { grep -Eqs '"status": ?"pass"' stopped/run-*/nodes/gpu01/report.json; }
wait_until has_passed_case
kill -INT -- -$!
wait $! && fail "an interrupted run succeeded"
fleet=stopped expect_node_state gpu01 incomplete
expect_match stopped/report.json '"status": "pass"'
expect_match output.txt 'gpu01: interrupted'
expect_empty_queue

echo "Usage error"
expect_usage_error() { expect_output 2 "$1" assay fleet "${@:2}"; }
expect_usage_error '--nodes or --partition is required'
expect_usage_error 'takes a time' --nodes gpu01 --wait 5
expect_usage_error 'takes default or full' --nodes gpu01 --tier ful
[[ -f "$fleet"/report.json ]] || fail "usage error removed the last report"
expect_usage_error 'no node gpu05' --nodes 'gpu[04-05]'
[[ ! -e "$fleet"/report.json ]] || fail "the previous report remains after a run that found no node"
expect_usage_error 'no nodes in a partition named cpu' --partition cpu
expect_usage_error 'Slurm rejected every job.*gres' --nodes gpu01 --slurm --gres=fpga:1
expect_status 0 assay fleet --nodes gpu01
Kokkos_ROOT=$PWD/path expect_status 2 "$real_assay" fleet --nodes gpu01 --build-dir unbuilt --results "$fleet"
expect_match output.txt 'Kokkos_ROOT is'
[[ ! -e "$fleet"/report.json ]] || fail "the previous report remains after a failed build"
