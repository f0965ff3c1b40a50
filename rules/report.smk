rule write_report:
    """Collect every score, and write the report."""
    input:
        report_inputs(),
    output:
        page=report(RESULTS / "report.html", category="Report"),
        scores=report(RESULTS / "scores.tsv", category="Report"),
        files=directory(RESULTS / "report-files"),
    log:
        RESULTS / "logs/report/all.log",
    conda:
        "../envs/lexloom.yaml"
    threads: 1
    resources:
        mem_mb=3000,
        runtime=60,
    params:
        described=described(),
        revision=REVISIONS["report"],
    script:
        "../scripts/write_report.py"


use rule write_report as write_branch_report with:
    input:
        lambda wildcards: report_inputs(wildcards.branch),
    output:
        page=RESULTS / "{branch}/report.html",
        scores=RESULTS / "{branch}/scores.tsv",
        files=directory(RESULTS / "{branch}/report-files"),
    log:
        RESULTS / "logs/report/{branch}.log",
    params:
        described=lambda wildcards: described(wildcards.branch),
        revision=REVISIONS["report"],
