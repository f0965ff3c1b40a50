#!/usr/bin/env bash
# Runs the sample through a one-node SLURM that lives in a temporary folder. As root, with Debian's slurm-wlm and
# munge installed, and snakemake-executor-plugin-slurm in the active environment.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
chmod 755 "$work"
export SLURM_CONF=$work/slurm.conf
trap 'kill $(jobs -p) 2>/dev/null; wait; rm -rf "$work"' EXIT

mkdir "$work/state" "$work/spool"
cat > "$SLURM_CONF" <<END
ClusterName=lexloom
SlurmctldHost=$(hostname -s)(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$work/munge.socket
SlurmUser=root
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0
MpiDefault=none
MinJobAge=3600
ReturnToService=2
NodeName=$(hostname -s) NodeAddr=127.0.0.1 CPUs=$(nproc) RealMemory=8000 State=UNKNOWN
PartitionName=main Nodes=ALL Default=YES State=UP
END
mungekey --create --keyfile "$work/munge.key"
munged --foreground --force --key-file "$work/munge.key" --socket "$work/munge.socket" \
    --pid-file "$work/munge.pid" --seed-file "$work/munge.seed" 2>"$work/munge.log" &
sleep 1
slurmctld -D >"$work/slurmctld.log" 2>&1 &
slurmd -D >"$work/slurmd.log" 2>&1 &
timeout 60 bash -c 'until sinfo --noheader --format %t 2>/dev/null | grep -qx idle; do sleep 1; done' ||
    { tail "$work"/*.log; exit 1; }

# The executor drops SLURM_* variables from a job's environment, and srun would not find the configuration.
mkdir "$work/bin"
printf '#!/bin/sh\nSLURM_CONF=%s exec %s "$@"\n' "$SLURM_CONF" "$(command -v srun)" >"$work/bin/srun"
chmod +x "$work/bin/srun"
export PATH=$work/bin:$PATH

lexloom init "$work/project"
cd "$work/project"
run=(lexloom run --workflow-profile "$root/workflow/profiles/slurm" --max-threads "$(nproc)" --slurm-no-account --slurm-status-command squeue
    --slurm-init-seconds-before-status-checks 2 --seconds-between-status-checks 2)
"${run[@]}"
test -s results/report.html
echo "the sample ran as $(squeue --states all --noheader | wc -l) SLURM jobs"

# About 100 seconds of training under a one-minute limit must be cancelled, and go on when it is retried.
echo "recipes: {paper: {steps: 6000, save_every: 300}}" > longer.yaml
"${run[@]}" results/translit/hy/paper/checkpoints --configfile config/config.yaml longer.yaml --set-resources train_tagger:runtime=1
squeue --states timeout --noheader | grep -q . && grep "resuming at step" results/logs/train/translit.hy.paper.log
