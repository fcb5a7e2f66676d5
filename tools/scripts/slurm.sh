# shellcheck shell=bash
# Runs one Slurm batch job on each of a list of nodes, with a queue timeout and a run timeout.

nodes=()
declare -A partition_by_node=() node_by_job=()
declare -A failure_by_node=() # why the node's job did not run to completion
interrupted=''

# A user's defaults for these commands could hide jobs or nodes, or prompt for input.
unset "${!SQUEUE_@}" "${!SCANCEL_@}" "${!SINFO_@}"

# find_nodes HOSTLIST PARTITION: sets nodes and partition_by_node. One of the arguments may be empty.
find_nodes() {
  local hostlist=$1 partition=$2 listing names node node_partition scope=${2:+--partition=$2}
  has_command sbatch || exit_with_error "Slurm's commands are not on PATH"
  listing=$(sinfo "${scope:---all}" --Node --noheader --format='%N %P') || exit_with_error "sinfo failed to list the nodes"
  [[ $listing ]] || exit_with_error "Slurm has no nodes${partition:+ in a partition named $partition}"
  while read -r node node_partition; do # the default partition, marked with a star, takes precedence
    [[ ${partition_by_node[$node]:-} && $node_partition != *\* ]] ||
      partition_by_node[$node]=${partition:-${SBATCH_PARTITION:-${node_partition%\*}}}
  done <<<"$listing"

  names=$(printf '%s\n' "${!partition_by_node[@]}")
  [[ ! $hostlist ]] || names=$(scontrol show hostnames -- "$hostlist") || true
  [[ $names ]] || exit_with_error "\"$hostlist\" is not a list of nodes"
  mapfile -t nodes < <(sort -uV <<<"$names")
  for node in "${nodes[@]}"; do
    [[ ${partition_by_node[$node]:-} ]] ||
      exit_with_error "Slurm has no node $node${partition:+ in the partition $partition}"
  done
}

# record_node_failure NODE REASON: keeps the first reason for each node.
record_node_failure() { failure_by_node[$1]=${failure_by_node[$1]:-$2}; }

# A job for an unavailable node would only wait until the queue timeout.
record_unavailable_nodes() {
  local node state reason
  while read -r node state reason; do
    [[ ! $state =~ ^(down|drain|fail|future|inval) ]] ||
      record_node_failure "$node" "not run: its Slurm state is $state ($reason)"
  done < <(sinfo --all --Node --noheader --format='%N %T %E')
}

# submit_jobs NAME QUEUE_TIMEOUT RUN_TIMEOUT SBATCH_OPTION... -- SCRIPT ARGUMENT...
submit_jobs() {
  local name=$1 minutes=$((($3 + 59) / 60)) node output error='' options=() exclusive=--exclusive
  local deadline=$(($2 + 60 * minutes + 120)) # clears the queue even if this script is killed
  shift 3
  while [[ $1 != -- ]]; do
    [[ ! $1 =~ ^(-c|--cpus-per|--oversubscribe|--exclusive) ]] || exclusive=''
    options+=("$1")
    shift
  done
  shift
  for node in "${nodes[@]}"; do
    [[ ! $interrupted ]] || record_node_failure "$node" "not run: interrupted"
    [[ ! ${failure_by_node[$node]:-} ]] || continue
    if output=$(sbatch "--partition=${partition_by_node[$node]}" $exclusive "--time=$minutes" "--deadline=now+$deadline" \
      --export=ALL --output=/dev/null "${options[@]}" --parsable --no-requeue "--job-name=$name" \
      --nodes=1 "--nodelist=$node" "$@" 2>&1 </dev/null) && [[ $output =~ (^|$'\n')([0-9]+)(;[^$'\n']*)?$ ]]; then
      node_by_job[${BASH_REMATCH[2]}]=$node
    else
      error=${output//$'\n'/ }
      record_node_failure "$node" "not run: $error"
    fi
  done
  [[ ${#node_by_job[@]} != 0 || ! $error || $interrupted ]] || exit_with_error "Slurm rejected every job: $error"
}

# wait_for_jobs NAME QUEUE_TIMEOUT RUN_TIMEOUT: cancels each job that exceeds a timeout.
wait_for_jobs() {
  local name=$1 queue_seconds=$2 run_seconds=$3
  local grace_seconds=45 # for a job to exit, after which its node is considered hung
  local start=$SECONDS deadline=$((SECONDS + queue_seconds + run_seconds + grace_seconds))
  local listing job state pending_reason node cancel_reason has_active_jobs jobs_to_cancel
  local -A running_since=() completing_since=()
  while ((SECONDS < deadline)); do
    [[ ! $interrupted ]] || deadline=$((deadline < SECONDS + grace_seconds ? deadline : SECONDS + grace_seconds))
    # If the controller does not respond, the states are unknown: poll again.
    if listing=$(squeue --all --me --noheader --states=all "--name=$name" --format='%i %T %r'); then
      has_active_jobs='' jobs_to_cancel=()
      while read -r job state pending_reason && [[ $job ]]; do
        node=${node_by_job[$job]:-?} cancel_reason=$interrupted
        case $state in
          COMPLETED | FAILED) continue ;;
          BOOT_FAIL | CANCELLED | DEADLINE | NODE_FAIL | OUT_OF_MEMORY | PREEMPTED | TIMEOUT)
            record_node_failure "$node" "its job ended in state $state"; continue ;;
          COMPLETING) ((SECONDS - ${completing_since[$job]:=$SECONDS} > grace_seconds)) || has_active_jobs=yes; continue ;;
          PENDING) ((SECONDS - start <= queue_seconds)) ||
            cancel_reason="not started within $queue_seconds s ($pending_reason)" ;;
          *) ((SECONDS - ${running_since[$job]:=$SECONDS} <= run_seconds)) || cancel_reason="stopped after $run_seconds s" ;;
        esac
        has_active_jobs=yes
        [[ $cancel_reason ]] || continue
        jobs_to_cancel+=("$job")
        record_node_failure "$node" "$cancel_reason"
      done <<<"$listing"
      [[ $has_active_jobs ]] || return 0
      ((${#jobs_to_cancel[@]} == 0)) || scancel --quiet "${jobs_to_cancel[@]}" || true
    fi
    sleep $((SECONDS - start < 60 || ${#interrupted} ? 1 : 10)) & # in the background, so that traps run at once
    wait $! || true
  done
  log_message "some jobs named $name have not exited; continuing without them"
}

# run_on_nodes NAME QUEUE_TIMEOUT RUN_TIMEOUT SBATCH_OPTION... -- SCRIPT ARGUMENT...: runs SCRIPT on
# each of nodes, and fills failure_by_node. The timeouts are in seconds, and NAME must be unique among
# the user's jobs. On a signal, it cancels the jobs and returns.
run_on_nodes() {
  job_name=$1
  trap 'scancel --quiet --me "--name=$job_name" || true' EXIT
  trap 'interrupted=interrupted' INT TERM HUP
  record_unavailable_nodes
  submit_jobs "$@"
  log_message "submitted jobs for ${#node_by_job[@]} of ${#nodes[@]} nodes, named $job_name"
  wait_for_jobs "$@"
  trap - INT TERM HUP
}
