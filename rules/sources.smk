# Only these two rules use the network. They have no docstrings, which snakefmt misplaces beside `localrule`.
rule download_source:
    output:
        folder=directory(RESULTS / "downloads/{name}"),
    log:
        RESULTS / "logs/download/{name}.log",
    localrule: True
    conda:
        "../envs/lexloom.yaml"
    threads: 1
    resources:
        mem_mb=500,
        runtime=720,
    params:
        request=lambda wildcards: PLAN.downloads[wildcards.name],
    script:
        "../scripts/download_source.py"


rule download_annotator:
    output:
        folder=directory(RESULTS / "annotators/stanza-{name}"),
    log:
        RESULTS / "logs/download/stanza-{name}.log",
    localrule: True
    conda:
        "../envs/lexloom.yaml"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=120,
    script:
        "../scripts/download_annotator.py"


rule extract_source:
    """Turn one source into plain lines or pairs."""
    input:
        files=lambda wildcards: task_of(wildcards).files(wildcards.name, "path"),
        targets=lambda wildcards: task_of(wildcards).files(wildcards.name, "target"),
    output:
        records=RESULTS / "{branch}/{task}/extracted/{name}.tsv",
    log:
        RESULTS / "logs/extract/{branch}.{task}.{name}.log",
    conda:
        "../envs/lexloom.yaml"
    threads: lambda wildcards: min(CORES, 8) if task_of(wildcards).is_dump(wildcards.name) else 1
    resources:
        mem_mb=2000,
        runtime=240,
    params:
        languages=lambda wildcards: task_of(wildcards).languages,
        encoding=lambda wildcards: task_of(wildcards).task.sources()[wildcards.name].encoding,
        revision=REVISIONS["extract"],
    script:
        "../scripts/extract_source.py"


rule filter_corpus:
    """Drop unfit lines, hold out the sets that the task lacks, and keep them out of the training set."""
    input:
        train=lambda wildcards: task_of(wildcards).extracted("train"),
        given=lambda wildcards: task_of(wildcards).extracted("valid", "test"),
        language=lambda wildcards: task_of(wildcards).language_file if wildcards.branch == "translit" else [],
    output:
        sets=directory(RESULTS / "{branch}/{task}/filtered"),
    log:
        RESULTS / "logs/filter/{branch}.{task}.log",
    conda:
        "../envs/lexloom.yaml"
    threads: 1
    resources:
        mem_mb=2000,
        runtime=120,
    params:
        filter=lambda wildcards: task_of(wildcards).task.filter.model_dump(),
        split=lambda wildcards: task_of(wildcards).task.split.model_dump(),
        repeats=lambda wildcards: [source.repeat for source in task_of(wildcards).task.train],
        languages=lambda wildcards: task_of(wildcards).languages,
        revision=REVISIONS["filter"],
    script:
        "../scripts/filter_corpus.py"
