import pytest
import yaml
from support.projects import ROOT

from lexloom.config.outputs import stage_outputs
from lexloom.config.plan import Plan
from lexloom.errors import LexloomError
from lexloom.reference import generated


def plan(systems=("sublemma",), recipes=None, **task):
    return Plan(
        {"translate": {"ru-vi": {"train": "opus:X", "systems": list(systems), **task}}, "recipes": recipes or {}}
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"anotator": "natasha"}, "translate.ru-vi: unknown key 'anotator'; did you mean 'annotator'"),
        ({"recipes": {"sublemma": {"bean": 3}}}, "did you mean 'beam'"),
        ({"recipes": {"sublema": {"beam": 3}}}, "did you mean 'sublemma'"),
        ({"systems": ["subtokens"]}, "did you mean 'subtoken'"),
        ({"settings": {"steps": "many"}}, "steps: Input should be a valid integer"),
        ({"settings": {"width": 100}}, "multiple of `heads`"),
        ({"systems": ["a"], "recipes": {"a": {"from": "b"}, "b": {"from": "a"}}}, "back to itself"),
        ({"systems": ["<script>"]}, "names a folder"),
        ({"valid": "absent/*.tsv"}, "no file matches"),
        ({"source": "cs", "annotator": "natasha"}, "only Russian"),
    ],
)
def test_faults_are_named_before_anything_runs(options, message):
    with pytest.raises(LexloomError, match=message):
        plan(**options)


def test_variants_share_the_stages_that_they_do_not_change():
    recipes = {
        "no-syntax": {"from": "sublemma", "factors": ["tag", "pos"]},
        "wide-beam": {"from": "no-syntax", "beam": 9},
        "coarse": {"from": "sublemma", "source_merges": 5},
    }
    task = plan(list(recipes), recipes).of()[0]
    owners = {name: [task.owner(name, stage).name for stage in ("segment", "train")] for name in recipes}
    assert owners == {
        "no-syntax": ["sublemma", "no-syntax"],
        "wide-beam": ["sublemma", "no-syntax"],
        "coarse": ["coarse"] * 2,
    }


def test_lists_make_a_grid():
    grid = plan(["g"], {"g": {"from": "sublemma", "seed": [1, 2], "factors": [["tag"], ["tag", "pos"]]}})
    assert [system.name for system in grid.of()[0].systems] == [
        f"g.factors-{factors}.seed-{seed}" for factors in ("tag", "tag+pos") for seed in (1, 2)
    ]
    assert len(stage_outputs(grid, "segment")) == 1


def test_a_system_without_factors_needs_no_annotator():
    assert stage_outputs(plan(["subtoken"]), "annotate") == []
    assert len(stage_outputs(plan(["subtoken"]), "download")) == 1
    assert len(stage_outputs(plan(["sublemma"]), "download")) == 2


def test_each_branch_takes_its_own_keys_of_best():
    tasks = {"translit": {"hy": {"train": "wikipedia:x"}}, "translate": {"ru-vi": {"train": "opus:X"}}}
    tagger, transformer = (
        task.systems[0].recipe for task in Plan(tasks | {"recipes": {"best": {"beam": 2, "steps": 7}}}).of()
    )
    assert (tagger.steps, tagger.passes, transformer.steps, transformer.beam) == (7, None, 7, 2)


def test_the_paper_config_has_the_papers_settings():
    translit, translate = Plan(yaml.safe_load((ROOT / "config/paper.yaml").read_text())).of()
    wanted = {
        "width": 1024,
        "depth": 2,
        "window": 30,
        "batch": 350,
        "optimizer": "adagrad",
        "learning_rate": 0.01,
        "passes": 5.1,
    }
    assert wanted.items() <= translit.settings("paper", "train").items()
    wanted = {
        "width": 256,
        "heads": 8,
        "feed_forward": 512,
        "encoder_layers": 6,
        "decoder_layers": 6,
        "steps": 15000,
        "batch": 64,
    }
    assert all(wanted.items() <= translate.settings(system.name, "train").items() for system in translate.systems)


def test_the_schema_and_the_settings_page_are_current():
    assert all(path.read_text(encoding="utf-8") == text for path, text in generated(ROOT).items()), (
        "run `make reference`"
    )
