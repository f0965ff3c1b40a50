import os
import re
import resource
import signal
import subprocess
import time

import pytest
from support.projects import COMMAND, SAMPLE, TINY_TAGGER, lexloom, write_config

CHECKPOINTS = "results/translit/hy/paper/checkpoints"


def test_a_kill_and_a_full_disk_lose_nothing(tmp_path):
    settings = TINY_TAGGER | {"width": 96, "steps": 200, "save_every": 20}
    config = {"translit": {"hy": {"train": str(SAMPLE / "hy-stories.txt"), "systems": ["paper"], "settings": settings}}}
    unbroken, broken = tmp_path / "a", tmp_path / "b"
    for folder in (unbroken, broken):
        write_config(folder, config)
    lexloom("run", CHECKPOINTS, "--cores", "1", cwd=unbroken)
    command = [*COMMAND, "run", CHECKPOINTS, "--cores", "1"]

    process = subprocess.Popen(command, cwd=broken, start_new_session=True, stderr=subprocess.DEVNULL)
    while not list(broken.glob("results/state/*/resume.safetensors")) and process.poll() is None:
        time.sleep(0.01)
    os.killpg(process.pid, signal.SIGKILL)
    process.wait()
    lexloom("run", "--unlock", cwd=broken)

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (600_000, 600_000))

    full = subprocess.run(command, cwd=broken, capture_output=True, text=True, preexec_fn=fill_the_disk)
    assert "error: [Errno 27]" in full.stderr and not (broken / CHECKPOINTS).exists()

    assert "resuming at step" in lexloom(*command[3:], cwd=broken)
    last = f"{CHECKPOINTS}/step-0000200.safetensors"
    assert (broken / last).read_bytes() == (unbroken / last).read_bytes()
    assert not list(broken.rglob("*.part"))


def test_only_gpu_rules_ask_for_a_gpu_and_all_state_their_needs(tmp_path):
    lexloom("init", tmp_path, "--preset", "paper")
    printed = lexloom("run", "--dry-run", "--config", "device=cuda", cwd=tmp_path)
    needs = dict(re.findall(r"rule (\w+):\n(?:    .*\n)*?    resources: (.*)", printed))
    assert {rule for rule in needs if "gpu=1" in needs[rule]} == {"annotate_shard", "train_tagger", "train_transformer"}
    assert all("mem_mb=" in need and "runtime=" in need for rule, need in needs.items() if rule != "all")


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ({"translit": {"hy": {"train": "cut.xml.bz2"}}}, "error: cut.xml.bz2"),
        ({"translit": {"hy": {"train": str(SAMPLE / "english.txt")}}}, "error: the filters left nothing"),
        (
            {"translate": {"ru-vi": {"train": [str(SAMPLE / "hy-stories.txt"), str(SAMPLE / "english.txt")]}}},
            "differ in length",
        ),
        ({"translate": {"ru-vi": {"train": "swapped.tsv"}}}, "look swapped"),
        ({"translit": {"hy": {"train": "cut.xml.bz2", "sytems": []}}}, "did you mean 'systems'"),
        ({"device": "cuda", "translit": {"hy": {"train": "cut.xml.bz2"}}}, "no working GPU"),
    ],
    ids=["cut-dump", "nothing-left", "unequal", "swapped", "misspelt", "no-gpu"],
)
def test_the_cause_reaches_the_terminal(tmp_path, config, cause):
    (tmp_path / "cut.xml.bz2").write_bytes((SAMPLE / "hywiki.xml.bz2").read_bytes()[:-100])
    (tmp_path / "swapped.tsv").write_text("Nhà tôi.\tМой дом.\n", encoding="utf-8")
    write_config(tmp_path, config)
    printed = lexloom("run", "filter", cwd=tmp_path, fails=True, env=os.environ | {"CUDA_VISIBLE_DEVICES": ""})
    assert cause in printed and "Traceback" not in printed
