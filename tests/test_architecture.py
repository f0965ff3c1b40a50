import ast
import re
import subprocess
import sys
import tomllib

import yaml
from support.projects import ROOT

SOURCE = ROOT / "src/lexloom"
# A package may import only from a later layer. Modules that are in none, such as `files`, are at the bottom.
LAYERS = [
    "cli reference startup commands",
    "web",
    "report",
    "translit translate",
    "exports training scoring",
    "corpus config",
]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from (
                f"{getattr(node, 'module', None) or alias.name}.{alias.name}".split(".") for alias in node.names
            )


def test_imports_point_one_way():
    depth = {name: level for level, names in enumerate(LAYERS) for name in names.split()}
    for path in set(SOURCE.rglob("*.py")) - {SOURCE / "__init__.py", SOURCE / "__main__.py"}:
        own = path.relative_to(SOURCE).parts[0].removesuffix(".py")
        for top, part, *_ in imports(path):
            assert top != "snakemake", path
            if top == "lexloom" and part != own and part in depth:
                assert depth[part] > depth.get(own, len(LAYERS)), f"{path} imports {part}"


def test_no_code_is_particular_to_a_script():
    for path in SOURCE.rglob("*.py"):
        assert not re.search("[\u0531-\u0587\u0391-\u03c9]", path.read_text(encoding="utf-8")), path


def test_training_runs_on_a_bare_host():
    absent = "snakemake pydantic yaml pandas onnxruntime ctranslate2 tokenizers stanza rapidfuzz sacrebleu"
    code = f"import sys; sys.modules.update(dict.fromkeys({absent.split()}))\n"
    code += "import lexloom.translit.train, lexloom.translate.train"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_pins_agree_and_leave_torchs_build_open():
    pins = re.findall(r"^\S+==\S+$", (ROOT / "envs/pins.txt").read_text(), re.MULTILINE)
    conda = yaml.safe_load((ROOT / "envs/lexloom.yaml").read_text())["dependencies"][-1]["pip"]
    required = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert set(conda) <= set(pins) and not any("+" in pin for pin in pins)
    assert {pin.split("==")[0] for pin in conda} == {re.match(r"[\w-]+", line)[0] for line in required}
