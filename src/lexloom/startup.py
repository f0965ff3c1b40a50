"""Everything that is checked before the first job starts."""

import os
from typing import Any

from lexloom.config.plan import Plan
from lexloom.project import PACKAGE


def checked_plan(given: Any, runs_here: bool) -> Plan:
    """`runs_here` is false where jobs go to a cluster, whose nodes may have the GPU that this host lacks."""
    os.environ["LEXLOOM_PACKAGE"] = str(PACKAGE)  # For envs/lexloom.post-deploy.sh.
    plan = Plan(given)
    for task in plan.of("translit"):
        from lexloom.translit.language import load_rules

        load_rules(task.language_file)
    if plan.config.device == "cuda" and runs_here:
        from lexloom.training.devices import require_gpu

        require_gpu()
    return plan
