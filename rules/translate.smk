TRANSLATE = RESULTS / "{branch,translate}/{task}"


rule annotate_shard:
    """Find the lemma and the factors of each source word of the training set."""
    input:
        sets=rules.filter_corpus.output.sets,
        models=lambda wildcards: task_of(wildcards).stanza_models,
    output:
        words=TRANSLATE / "annotated/{shard}-of-{shards}.jsonl",
    log:
        RESULTS / "logs/annotate/{branch}.{task}.{shard}-of-{shards}.log",
    conda:
        "../envs/lexloom.yaml"
    threads: lambda wildcards: max(1, min(CORES // int(wildcards.shards), 8))
    resources:
        mem_mb=4000,
        runtime=720,
        gpu=lambda wildcards: GPUS if task_of(wildcards).stanza_models else 0,
    params:
        annotator=lambda wildcards: task_of(wildcards).task.annotator,
        language=lambda wildcards: task_of(wildcards).languages[0],
        revision=REVISIONS["translate/annotate"],
    script:
        "../scripts/annotate_shard.py"


rule segment_pairs:
    """Learn merges and vocabularies from the training set, and write it as arrays."""
    input:
        sets=rules.filter_corpus.output.sets,
        annotations=of_system(outputs.annotations),
    output:
        segments=directory(TRANSLATE / "{system}/segments"),
    log:
        RESULTS / "logs/segment/{branch}.{task}.{system}.log",
    conda:
        "../envs/lexloom.yaml"
    threads: 1
    resources:
        mem_mb=3000,
        runtime=120,
    params:
        settings=settings_for("segment"),
    script:
        "../scripts/segment_pairs.py"


rule train_transformer:
    """Train, going on from the last save if there is one."""
    input:
        segments=of_system(outputs.shared_output, "segment"),
    output:
        checkpoints=directory(TRANSLATE / "{system}/checkpoints"),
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
        "../scripts/train_transformer.py"


rule sweep_transformer:
    """Keep the checkpoint with the best validation BLEU."""
    input:
        checkpoints=of_system(outputs.shared_output, "train"),
        segments=of_system(outputs.shared_output, "segment"),
        sets=rules.filter_corpus.output.sets,
        models=of_system(outputs.annotator_models),
    output:
        model=directory(TRANSLATE / "{system}/model"),
        table=TRANSLATE / "{system}/sweep.tsv",
    log:
        RESULTS / "logs/sweep/{branch}.{task}.{system}.log",
    conda:
        "../envs/lexloom.yaml"
    threads: PLAN.training_threads(CORES)
    resources:
        mem_mb=3000,
        runtime=240,
    params:
        decoding=settings_for("sweep"),
        languages=lambda wildcards: task_of(wildcards).languages,
        annotator=lambda wildcards: task_of(wildcards).task.annotator,
    script:
        "../scripts/sweep_transformer.py"


rule evaluate_translator:
    """Score the chosen checkpoint, or an outside system, on every held-out set."""
    input:
        sets=rules.filter_corpus.output.sets,
        model=of_system(outputs.scored_model),
        files=lambda wildcards: list(of_system(outputs.scored_files)(wildcards).values()),
    output:
        evaluation=directory(TRANSLATE / "{system}/evaluation"),
    log:
        RESULTS / "logs/evaluate/{branch}.{task}.{system}.log",
    conda:
        "../envs/lexloom.yaml"
    threads: PLAN.training_threads(CORES)
    resources:
        mem_mb=3000,
        runtime=120,
    params:
        scored=lambda wildcards: list(of_system(outputs.scored_files)(wildcards)),
        revision=REVISIONS["translate/evaluate"],
    script:
        "../scripts/evaluate_translator.py"
