"""`rating-sheet`."""

from argparse import Namespace

from lexloom.errors import LexloomError, unknown
from lexloom.files import read_json
from lexloom.scoring.evaluation import read_evaluated_lines
from lexloom.scoring.rating_sheets import write_sheet


def sheet(arguments: Namespace) -> None:
    folders = {path.parents[1].name: path.parent for path in sorted(arguments.task.glob("*/evaluation/scores.json"))}
    if not folders:
        raise LexloomError(f"{arguments.task} holds no evaluated system; name a folder such as results/translate/ru-vi")
    systems = arguments.systems or list(folders)
    for name in set(systems) - set(folders):
        raise LexloomError(unknown("system", name, folders))
    scored = [read_json(folders[system] / "scores.json") for system in systems]
    sets = sorted(set(scored[0]).intersection(*scored), key=lambda name: (name != "test", name == "valid", name))
    if (name := arguments.set or next(iter(sets), "test")) not in sets:
        raise LexloomError(f"these systems share no set '{name}', only {sets}")
    evaluated = {system: read_evaluated_lines(folders[system], name) for system in systems}
    count = write_sheet(evaluated, arguments.items, arguments.seed, arguments.output)
    print(f"Wrote {count} items to {arguments.output / 'sheet.xlsx'}. Give each rater a copy, but not key.json.")
