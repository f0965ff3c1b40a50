# Both papers on real data, and a short run of the best translation recipe, at sizes that suit two cores.
results: results/papers

translit:
  hy:
    train: [data/dumps/hywiki-sample.xml.bz2, data/hy/train/*.txt.xz]
    valid: data/hy/valid.txt
    test:
      synthetic: data/hy/test-synthetic.tsv
      with-english: data/hy/test-mixed.tsv
      typed: {path: data/hy/test-typed.tsv, lowercase: true}
    filter: {native_share: 0}
    systems: [rules, paper, shipped]

translate:
  ru-vi:
    train: data/ru-vi/train.tsv.xz
    valid: data/ru-vi/dev.tsv
    test: {test: data/ru-vi/test.tsv, ted: data/ru-vi/test-ted.tsv}
    annotator: natasha
    systems: [sublemma, best]

recipes:
  paper: {width: 128, steps: 3000, save_every: 400}
  shipped: {model: hy}
  sublemma: {steps: 3000}
  best: {steps: 800}
