"""A tiny real Stanza pipeline, trained offline and laid out as Stanza's site has it."""

import hashlib
import json
import random

from support.projects import SAMPLE

from lexloom.translate.annotators import NatashaAnnotator

PACKAGE = "tiny"


def czech_pairs(count):
    """Czech and English. `abych` is a multi-word token."""
    draw = random.Random(0)
    verbs = {"spal": "sleep", "jedl": "eat", "psal": "write", "četl": "read", "pil": "drink"}
    places = {
        "doma": "at home",
        "venku": "outside",
        "tady": "here",
        "tam": "there",
        "dnes": "today",
        "zítra": "tomorrow",
    }
    for _ in range(count):
        verb = draw.choice(list(verbs))
        first, second = draw.sample(list(places), 2)
        yield (
            f"Chce {first} abych {verb} {second}.",
            f"He wants {places[first]} that I {verbs[verb]} {places[second]}.",
        )


def _conllu():
    russian = [line.split("\t")[0] for line in (SAMPLE / "ru-vi.tsv").read_text("utf-8").splitlines()[1:100]]
    sentences = [
        (text, [word[1:] for word in words])
        for text, words in zip(russian, NatashaAnnotator(True)(russian), strict=True)
    ]
    for text, _ in czech_pairs(100):
        sentences.append((text, [(word, word.lower(), "X", "_", "dep") for word in [*text[:-1].split(), "."]]))
    random.Random(0).shuffle(sentences)
    for text, words in sentences:
        rows, rest = [], text
        for form, lemma, pos, features, label in words:
            rest = rest.lstrip().removeprefix(form)
            misc = "_" if rest[:1] in ("", " ") else "SpaceAfter=No"
            number = 1 + sum("-" not in row[0] for row in rows)
            parts = [(form, lemma, pos)]
            if form.startswith("aby"):
                rows.append([f"{number}-{number + 1}", form, *"_" * 7, misc])
                parts = [("aby", "aby", "SCONJ"), (form[1:], "být", "AUX")]
            for number, part in enumerate(parts, number):  # noqa: B020
                arc = ("0", "root") if number == 1 else ("1", label.replace("root", "dep"))
                rows.append([str(number), *part, "_", features, *arc, "_", misc])
        yield "\n".join([f"# text = {text}", *map("\t".join, rows), "", ""])


def train(folder):
    """Gives each processor's model file."""
    from stanza.models import lemmatizer, mwt_expander, parser, tagger, tokenizer
    from stanza.utils.datasets import prepare_tokenizer_data

    blocks = list(_conllu())
    conllu, text, labels, mwt = (folder / name for name in ("a.conllu", "a.txt", "a.labels", "mwt.json"))
    conllu.write_text("".join(blocks), encoding="utf-8")
    text.write_text(
        "".join(block.split("\n")[0].removeprefix("# text = ") + "\n\n" for block in blocks), encoding="utf-8"
    )
    prepare_tokenizer_data.main([str(text), str(conllu), "-o", str(labels), "-m", str(mwt)])
    data = f"--train_file {conllu} --eval_file {conllu}"
    sizes = "--lang xx --no_pretrain --no_char --hidden_dim 16 --num_layers 1 --word_emb_dim 16 --tag_emb_dim 4"
    sizes += " --max_steps 20 --eval_interval 20 --batch_size 200"
    options = {
        "tokenize": (
            tokenizer,
            f"--lang xx --txt_file {text} --label_file {labels} --dev_txt_file {text} --dev_label_file {labels} "
            f"--dev_conll_gold {conllu} --mwt_json_file {mwt} --conll_file {folder}/out --steps 120 --eval_steps 120 "
            "--lr0 0.02 --emb_dim 16 --hidden_dim 24 --max_seqlen 60 --batch_size 16",
        ),
        "mwt": (mwt_expander, f"{data} --gold_file {conllu} --dict_only"),
        "pos": (tagger, f"{data} {sizes} --deep_biaff_hidden_dim 8 --composite_deep_biaff_hidden_dim 4"),
        "lemma": (lemmatizer, f"{data} --dict_only"),
        "depparse": (parser, f"{data} {sizes} --deep_biaff_hidden_dim 8 --no_use_arc_embedding --optim adam"),
    }
    for name, (module, arguments) in options.items():
        module.main(f"{arguments} --shorthand xx_tiny --save_dir {folder} --save_name {name}.pt --cpu".split())
    return {name: (folder / f"{name}.pt").read_bytes() for name in options}


def publish(site, models, languages):
    from stanza.resources.common import DEFAULT_RESOURCES_VERSION

    resources = {"url": site.url + "/stanza/{lang}/{filename}"}
    for language in languages:
        resources[language] = {
            name: {PACKAGE: {"md5": hashlib.md5(model).hexdigest()}} for name, model in models.items()
        }
        resources[language] |= {"lang_name": language, "packages": {"default": dict.fromkeys(models, PACKAGE)}}
        site.files |= {f"/stanza/{language}/{name}/{PACKAGE}.pt": model for name, model in models.items()}
    site.files[f"/stanza/resources_{DEFAULT_RESOURCES_VERSION}.json"] = json.dumps(resources).encode()
