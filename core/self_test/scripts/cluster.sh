# shellcheck shell=bash
# A Slurm cluster on this machine, for a process that has network and PID namespaces of its own:
#   gpu01, gpu02   healthy
#   gpu03          another kernel release, which is the host's driver, and too little memory
#   gpu04          down

write_slurm_files() {
  cat >"$1/slurm.conf" <<CONF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$1/munge.socket
StateSaveLocation=$1/state
SlurmdSpoolDir=$1/spool-%n
SlurmctldPidFile=$1/slurmctld.pid
SlurmdPidFile=$1/%n.pid
SlurmctldLogFile=$1/slurmctld.log
SlurmdLogFile=$1/%n.log
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
TaskProlog=$1/prolog
SelectType=select/cons_tres
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
SlurmdParameters=config_overrides
GresTypes=gpu
NodeName=DEFAULT CPUs=1 Gres=gpu:1
NodeName=gpu[01-03] NodeHostname=localhost NodeAddr=127.0.0.1 Port=[17001-17003]
NodeName=gpu04 NodeHostname=localhost NodeAddr=127.0.0.1 Port=17004 State=DOWN Reason=fan
PartitionName=gpu Nodes=gpu[01-04]
CONF
  echo 'Name=gpu File=/dev/null' >"$1/gres.conf"
  cat >"$1/prolog" <<'PROLOG'
#!/bin/sh
[ "$SLURMD_NODENAME" != gpu03 ] || prlimit --pid "$SLURM_TASK_PID" --data=80000000
PROLOG
  chmod +x "$1/prolog"
}

nodes_are_idle() { [[ $(sinfo --noheader --states=idle --responding --format=%N 2>/dev/null) == 'gpu[01-03]' ]]; }

# start_cluster DIRECTORY: its daemons exit with the PID namespace.
start_cluster() {
  hostname localhost
  ip link set lo up
  ip address add 127.0.0.2/8 dev lo # with only the loopback address, Slurm's lookups fail
  mkdir -p "$1/state"
  write_slurm_files "$1"
  unset "${!SLURM@}" "${!SBATCH_@}"
  export SLURM_CONF=$1/slurm.conf
  mungekey --create "--keyfile=$1/munge.key"
  munged --force "--socket=$1/munge.socket" "--key-file=$1/munge.key" "--pid-file=$1/munge.pid" \
    "--log-file=$1/munge.log" "--seed-file=$1/munge.seed"
  slurmctld
  slurmd -N gpu01
  slurmd -N gpu02
  setarch --uname-2.6 slurmd -N gpu03
  wait_until nodes_are_idle
}
