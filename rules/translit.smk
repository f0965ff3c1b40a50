TRANSLIT = RESULTS / "{branch,translit}/{task}"


rule romanize_sets:
    """Romanize the held-out sets that are native text, with seeded draws from the language's rules."""
    input:
        sets=rules.filter_corpus.output.sets,
        language=lambda wildcards: task_of(wildcards).language_file,
    output:
        sets=directory(TRANSLIT / "romanized"),
    log:
        RESULTS / "logs/romanize/{branch}.{task}.log",
    conda:
        "../envs/lexloom.yaml"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=30,
    params:
        seed=lambda wildcards: task_of(wildcards).task.split.seed,
        revision=REVISIONS["translit/romanize"],
    script:
        "../scripts/romanize_sets.py"


rule align_text:
    """Write the training text as native-letter ids, beside the compiled rule table."""
    input:
        sets=rules.filter_corpus.output.sets,
        words=lambda wildcards: task_of(wildcards).extracted("words"),
        foreign=lambda wildcards: task_of(wildcards).extracted("foreign"),
        language=lambda wildcards: task_of(wildcards).language_file,
    output:
        aligned=directory(TRANSLIT / "aligned"),
    log:
        RESULTS / "logs/align/{branch}.{task}.log",
    conda:
        "../envs/lexloom.yaml"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=120,
    params:
        revision=REVISIONS["translit/align"],
    script:
        "../scripts/align_text.py"


rule count_words:
    """Build the lexicons and letter models."""
    input:
        sets=rules.filter_corpus.output.sets,
        words=lambda wildcards: task_of(wildcards).extracted("words"),
        foreign=lambda wildcards: task_of(wildcards).extracted("foreign"),
        language=lambda wildcards: task_of(wildcards).language_file,
    output:
        lexicon=directory(TRANSLIT / "lexicon"),
    log:
        RESULTS / "logs/align/{branch}.{task}.lexicon.log",
    conda:
        "../envs/lexloom.yaml"
    threads: min(CORES, 4)
    resources:
        mem_mb=4000,
        runtime=120,
    params:
        revision=REVISIONS["translit/lexicon"],
    script:
        "../scripts/count_words.py"


rule train_tagger:
    """Train, going on from the last save if there is one."""
    input:
        aligned=rules.align_text.output.aligned,
    output:
        checkpoints=directory(TRANSLIT / "{system}/checkpoints"),
    log:
        RESULTS / "logs/train/{branch}.{task}.{system}.log",
    conda:
        "../envs/lexloom.yaml"
    threads: PLAN.training_threads(CORES)
    resources:
        mem_mb=4000,
        runtime=1440,
        gpu=GPUS,
    params:
        settings=settings_for("train"),
    script:
        "../scripts/train_tagger.py"


rule sweep_tagger:
    """Keep the checkpoint with the lowest validation CER."""
    input:
        checkpoints=of_system(outputs.checkpoints),
        aligned=rules.align_text.output.aligned,
        lexicon=of_system(outputs.lexicon),
        sets=rules.romanize_sets.output.sets,
    output:
        model=directory(TRANSLIT / "{system}/model"),
        table=TRANSLIT / "{system}/sweep.tsv",
    log:
        RESULTS / "logs/sweep/{branch}.{task}.{system}.log",
    conda:
        "../envs/lexloom.yaml"
    threads: 1
    resources:
        mem_mb=3000,
        runtime=240,
    params:
        decoding=settings_for("sweep"),
        language=lambda wildcards: task_of(wildcards).language_file.stem,
    script:
        "../scripts/sweep_tagger.py"


rule evaluate_transliterator:
    """Score the chosen checkpoint, or an outside system, on every held-out set."""
    input:
        sets=rules.romanize_sets.output.sets,
        model=of_system(outputs.scored_model),
        files=lambda wildcards: list(of_system(outputs.scored_files)(wildcards).values()),
    output:
        evaluation=directory(TRANSLIT / "{system}/evaluation"),
    log:
        RESULTS / "logs/evaluate/{branch}.{task}.{system}.log",
    conda:
        "../envs/lexloom.yaml"
    threads: 1
    resources:
        mem_mb=2000,
        runtime=120,
    params:
        scored=lambda wildcards: list(of_system(outputs.scored_files)(wildcards)),
        lowercase=lambda wildcards: task_of(wildcards).lowercase_sets,
        revision=REVISIONS["translit/evaluate"],
    script:
        "../scripts/evaluate_transliterator.py"
