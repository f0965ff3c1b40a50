"""What is checked before the first job starts. A fault ends the run with one line and no traceback."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from lexloom.config.plan import Plan
from lexloom.errors import LexloomError
from lexloom.project import PACKAGE
from lexloom.translit.language import load_rules


@contextmanager
def _ending_the_run() -> Iterator[None]:
    try:
        yield
    except LexloomError as error:
        sys.exit(f"lexloom: {error}")


@_ending_the_run()
def checked_plan(given: Any) -> Plan:
    os.environ["LEXLOOM_PACKAGE"] = str(PACKAGE)  # For envs/lexloom.post-deploy.sh.
    plan = Plan(given)
    for task in plan.of("translit"):
        load_rules(task.language_file)
    return plan


@_ending_the_run()
def check_device(choice: str) -> None:
    if choice == "cuda":
        from lexloom.training.devices import require_gpu

        require_gpu()
