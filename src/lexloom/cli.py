"""The `lexloom` command: its arguments, and how it ends."""

import argparse
import logging
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from lexloom import __version__
from lexloom.errors import LexloomError


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number above 0")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="lexloom", description="Train and use transliteration and translation models."
    )
    parser.add_argument("--version", action="version", version=f"lexloom {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, function: str, summary: str, text: bool = False) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        added.set_defaults(function=function)
        if text:
            added.add_argument("files", nargs="*", metavar="FILE", help="standard input by default")
            added.add_argument("-o", "--output", type=Path, metavar="FILE", help="standard output by default")
            added.add_argument("--encoding", default="utf-8", help="of the input; the output is always UTF-8")
        return added

    translit = command("translit", "text:translit", "Restore native script in romanized text.", text=True)
    model = translit.add_mutually_exclusive_group()
    model.add_argument("--lang", default="hy", help="a shipped language, hy by default; or several, as in hy,ru")
    model.add_argument("--model", action="append", type=Path, metavar="DIR", help="a trained model; may be repeated")
    translit.add_argument("--field", metavar="NAME", help="convert this CSV or TSV column, or JSON Lines key")
    translit.add_argument("--keep-broken", action="store_true", help="with --field, copy broken records through")
    translit.add_argument(
        "--alternatives", type=_positive, metavar="N", help="give each word's N best candidates, as JSON"
    )
    translit.add_argument(
        "--words",
        action="append",
        type=Path,
        default=[],
        metavar="FILE",
        help="native words to add, and Latin ones to keep",
    )
    translit.add_argument("--jobs", type=_positive, metavar="N", help="all cores by default")

    romanize = command("romanize", "text:romanize", "Spell native text in Latin letters, as people type it.", text=True)
    romanize.add_argument("--lang", default="hy", help="a language's name or file, hy by default")
    romanize.add_argument("--style", default="default", metavar="NAME", help="one of the language's styles")
    romanize.add_argument("--seed", type=int, default=1, metavar="N", help="the same seed gives the same spellings")

    translate = command("translate", "text:translate", "Translate raw text, line by line.", text=True)
    translate.add_argument("--model", required=True, type=Path, metavar="DIR", help="a trained model")
    translate.add_argument("--jobs", type=_positive, metavar="N", help="all cores by default")

    serve = command("serve", "serve:serve", "Serve a page and a JSON API.")
    serve.add_argument("--model", action="append", type=Path, default=[], metavar="DIR", help="a model to add")
    serve.add_argument("--host", default="127.0.0.1", help="loopback by default")
    serve.add_argument("--port", type=int, default=8000)

    init = command("init", "workflow:init", "Start a project folder.")
    init.add_argument("folder", type=Path, metavar="DIR")
    init.add_argument("--preset", choices=("sample", "full", "paper"), default="sample")
    command("run", "workflow:run", "Run the workflow here. All further arguments go to Snakemake.")
    rerun = command("rerun", "workflow:rerun", "Redo one stage of one system. Further arguments go to Snakemake.")
    rerun.add_argument("stage", choices=("segment", "train", "sweep", "evaluate"))
    rerun.add_argument("system", type=Path, metavar="SYSTEM_DIR", help="such as results/translit/hy/best")
    state = command("state", "state:state", "List saved training state, or remove what no system uses.")
    state.add_argument("results", nargs="?", type=Path, default=Path("results"), metavar="RESULTS_DIR")
    state.add_argument("--prune", action="store_true", help="remove the runs that are listed as replaced")

    check = command("check-language", "languages:check", "Check a language file, and show sample spellings.")
    check.add_argument("language", metavar="LANGUAGE", help="a language's name or file")
    check.add_argument(
        "--corpus", nargs="+", type=Path, default=[], metavar="FILE", help="native text to check it against"
    )
    learn = command("learn-rules", "languages:learn", "Write a language file from examples.")
    examples = learn.add_mutually_exclusive_group(required=True)
    examples.add_argument("--pairs", type=Path, metavar="FILE", help="a table of romanized and native text")
    examples.add_argument("--romanized", type=Path, metavar="FILE", help="romanized text; needs --corpus and --start")
    learn.add_argument("--corpus", nargs="+", type=Path, default=[], metavar="FILE", help="native text")
    learn.add_argument("--start", metavar="LANGUAGE", help="a rough language file")
    learn.add_argument("-o", "--output", type=Path, metavar="FILE", help="a new file; standard output by default")
    for reader in (check, learn):
        reader.add_argument("--encoding", default="utf-8", help="of the text files")

    sheet = command("rating-sheet", "ratings:sheet", "Write a blind sheet for rating translations, and its key.")
    sheet.add_argument("task", type=Path, metavar="TASK_DIR", help="such as results/translate/ru-vi")
    sheet.add_argument("-o", "--output", type=Path, default=Path("ratings"), metavar="DIR", help="a new folder")
    sheet.add_argument("--systems", nargs="+", metavar="NAME", help="all by default")
    sheet.add_argument("--set", metavar="NAME", help="the first test set by default")
    sheet.add_argument("--items", type=_positive, default=100, metavar="N")
    sheet.add_argument("--seed", type=int, default=1, metavar="N")
    return parser


def main(given: Sequence[str] | None = None) -> None:
    given = list(sys.argv[1:] if given is None else given)
    parser = _parser()
    arguments, rest = parser.parse_known_args(given[:1] if given[:1] == ["run"] else given)
    arguments.snakemake = given[1:] if given[0] == "run" else rest
    if rest and given[0] != "rerun":
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    log = logging.getLogger("lexloom")
    log.handlers, log.level = [logging.StreamHandler()], logging.INFO
    module, function = arguments.function.split(":")
    # Cores are used by whole workers, and idle BLAS threads only slow the start.
    if module in ("text", "serve"):
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # So that no temporary file is left.
    try:
        getattr(import_module(f"lexloom.commands.{module}"), function)(arguments)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (LexloomError, OSError) as error:
        sys.exit(f"lexloom: {error}")
    except ModuleNotFoundError as error:
        sys.exit(f"lexloom: `{given[0]}` needs {error.name}, which a full install of lexloom brings")
    except KeyboardInterrupt:
        sys.exit(130)
