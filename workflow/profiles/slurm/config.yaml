# Needs `pip install snakemake-executor-plugin-slurm`. Set `device: cuda` in the config to ask for GPUs.
executor: slurm
jobs: 32
# A job that meets its time limit goes on from its last save.
retries: 5
rerun-incomplete: true
latency-wait: 60
