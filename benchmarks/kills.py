"""Kill a run of both branches at twenty random moments, and compare its end with an unbroken run's."""

import os
import random
import re
import shutil
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import psutil
import yaml
from measure import LEXLOOM, WORK

from lexloom.files import checksum
from lexloom.model_folder import read_manifest

KILLS = 20


def project(name: str) -> Path:
    folder = WORK / "kills" / name
    shutil.rmtree(folder, ignore_errors=True)
    subprocess.run([*LEXLOOM, "init", folder], check=True, stdout=subprocess.DEVNULL)
    config = yaml.safe_load((folder / "config/config.yaml").read_text("utf-8"))
    config["translit"]["hy"]["systems"], config["translate"]["ru-vi"]["systems"] = (
        ["paper", "best"],
        ["sublemma", "best"],
    )
    for branch, task in (("translit", "hy"), ("translate", "ru-vi")):
        config[branch][task]["settings"] |= {"steps": 400, "save_every": 50}
    (folder / "config/config.yaml").write_text(yaml.safe_dump(config), "utf-8")
    return folder


def outcome(folder: Path) -> dict[str, str]:
    files = [*folder.glob("results/*/*/*/checkpoints/*.safetensors"), folder / "results/scores.tsv"]
    return {str(path.relative_to(folder)): checksum(path) for path in files}


def running_rules(process: subprocess.Popen[bytes]) -> list[str]:
    commands = []
    for child in psutil.Process(process.pid).children(recursive=True):
        with suppress(psutil.Error):
            commands += child.cmdline()
    return sorted(set(re.findall(r"/scripts/tmp\w+\.(\w+)\.py", " ".join(commands))))


def main() -> None:
    run = [*LEXLOOM, "run", "--cores", "2"]
    unbroken, broken, draw = project("unbroken"), project("broken"), random.Random(0)
    started = time.monotonic()
    subprocess.run(run, cwd=unbroken, check=True, capture_output=True)
    landed, longest_wait = 0, (time.monotonic() - started) / 6
    while landed < KILLS:
        process = subprocess.Popen(
            run, cwd=broken, start_new_session=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        with suppress(subprocess.TimeoutExpired):
            status = process.wait(draw.uniform(1, longest_wait))
            assert status == 0 and outcome(broken) == outcome(unbroken), f"the run ended with {status}, or differs"
            print("finished, and equal; starting again")
            shutil.rmtree(broken / "results")
            continue
        sent, rules = draw.choice([signal.SIGKILL, signal.SIGTERM]), running_rules(process)
        os.killpg(process.pid, sent)
        process.wait()
        landed += 1
        time.sleep(0.2)
        for manifest in broken.glob("results/*/*/*/model/model.json"):
            read_manifest(manifest.parent)
        saved = len(list(broken.glob("results/state/*/step-*")))
        print(f"{landed}: {sent.name} in {', '.join(rules) or 'Snakemake'}, with {saved} checkpoints saved", flush=True)
        subprocess.run([*run, "--unlock"], cwd=broken, check=True, capture_output=True)
    subprocess.run(run, cwd=broken, check=True, capture_output=True)
    assert outcome(broken) == outcome(unbroken), "the broken run differs"
    print(f"{len(outcome(broken)) - 1} checkpoints and scores.tsv are identical after {KILLS} kills")


if __name__ == "__main__":
    main()
