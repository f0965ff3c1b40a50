"""Where the workflow's files and the shipped models are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the workflow inside the package; an editable install finds it in the checkout.
PROJECT = PACKAGE / "project" if (PACKAGE / "project").is_dir() else PACKAGE.parent.parent
SHIPPED_MODELS = PACKAGE / "models"
LANGUAGES = Path("config/languages")


def language_file(name: str) -> Path:
    """A language's file: the path given, else the current project's, else the shipped one."""
    if Path(name).suffix in (".yaml", ".yml"):
        return Path(name)
    local = LANGUAGES / f"{name}.yaml"
    return PROJECT / local if not local.exists() and (PROJECT / local).exists() else local
