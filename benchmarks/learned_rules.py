"""Train on learned Armenian rules and on the true ones, with the same small budget, and compare."""

import random
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import yaml
from measure import LEXLOOM, WORK

from lexloom.files import read_lines, write_text
from lexloom.project import language_file
from lexloom.translit.language import read_language
from lexloom.translit.sampler import Sampler

FOLDER = WORK / "learned"
CORPUS = [
    Path(f"data/hy/train/{name}.txt.xz")
    for name in ("wiki_pioner", "flores_sib200", "ud_armtdp_train", "ud_bsut_train")
]


def main() -> None:
    true, draw = read_language(language_file("hy"))[0], random.Random(0)
    # The examples come from news, which is in neither the corpus nor the test set.
    natives = draw.sample([line.strip() for line in read_lines(Path("data/hy/train/news_ntrex.txt.xz"))], 1500)
    typed = Sampler(true.compile()).romanize("\n".join(natives), "default", np.random.default_rng(0)).split("\n")
    write_text(FOLDER / "pairs.tsv", "".join(f"{t}\t{n}\n" for t, n in zip(typed[:500], natives, strict=False)))
    write_text(FOLDER / "typed.txt", "\n".join(typed[500:]))

    rough = {key: list(spellings) for key, spellings in true.rules.items()}
    for _ in range(sum(map(len, rough.values())) // 5):
        key = draw.choice([key for key, spellings in rough.items() if len(spellings) > 1])
        rough[key].remove(draw.choice(rough[key]))
    known = true.model_dump(include={"capitals", "all_caps", "marks"})
    for name, rules in (("true", true.rules), ("rough", rough)):
        write_text(FOLDER / f"{name}.yaml", yaml.safe_dump({"rules": rules, **known}, allow_unicode=True))
    sources: dict[str, list[Any]] = {
        "pairs": ["--pairs", FOLDER / "pairs.tsv"],
        "text": ["--romanized", FOLDER / "typed.txt", "--start", FOLDER / "rough.yaml", "--corpus", *CORPUS],
    }
    for name, arguments in sources.items():
        write_text(
            FOLDER / f"{name}.yaml", subprocess.check_output([*LEXLOOM, "learn-rules", *arguments], encoding="utf-8")
        )

    task: dict[str, Any] = {
        "train": list(map(str, CORPUS)),
        "valid": "data/hy/valid.txt",
        "test": "data/hy/test-synthetic.tsv",
    }
    task |= {"foreign": "resources/sample/english.txt", "settings": {"steps": 400, "save_every": 400}}
    tasks = {name: task | {"language": str(FOLDER / f"{name}.yaml")} for name in ("true", "pairs", "text", "rough")}
    write_text(FOLDER / "config.yaml", yaml.safe_dump({"results": str(FOLDER), "translit": tasks}))
    subprocess.run([*LEXLOOM, "run", "--quiet", "all", "--nolock", "--configfile", FOLDER / "config.yaml"], check=True)
    cer = (
        pd.read_csv(FOLDER / "scores.tsv", sep="\t", dtype={"task": str})
        .query("set == 'test' and metric == 'cer'")
        .set_index("task")["value"]
    )
    print(pd.DataFrame({"CER": cer, "times the true table's": cer / cer["true"]}).round(2))


if __name__ == "__main__":
    main()
