import json

from lexloom.config import outputs
from lexloom.config.plan import REVISIONS
from lexloom.startup import check_device, checked_plan

PLAN = checked_plan(config)
RESULTS = PLAN.results
DEVICE = PLAN.config.device
# With `auto` a scheduler cannot know whether there is a GPU, so jobs take turns through a lock instead.
GPUS = int(DEVICE == "cuda")
# On a cluster no number of cores is given.
CORES = workflow.resource_settings.cores or 4


onstart:
    # A cluster's nodes may have the GPU that this host lacks.
    if workflow.local_exec:
        check_device(DEVICE)


wildcard_constraints:
    branch="translit|translate",
    task="[^/]+",
    system="[^/]+",
    name="[^/]+",
    shard=r"\d+",
    shards=r"\d+",


def task_of(wildcards):
    return PLAN.tasks[wildcards.branch, wildcards.task]


def of_system(function, *arguments):
    """An input or parameter that `function` finds from the job's task and system."""
    return lambda wildcards: function(task_of(wildcards), wildcards.system, *arguments)


def settings_for(stage):
    return lambda wildcards: task_of(wildcards).settings(wildcards.system, stage)


def stage_outputs(stage):
    return outputs.stage_outputs(PLAN, stage)


def branch_report(branch):
    return [RESULTS / branch / "report.html"] if PLAN.of(branch) else []


def report_inputs(*branches):
    return [path for task in PLAN.of(*branches) for path in outputs.report_inputs(task)]


def described(*branches):
    return json.dumps(PLAN.resolved_config(*branches))
