# The 2021 paper's four systems at their full budget, and the best recipe.
results: results/ru-vi

translate:
  ru-vi:
    train: data/ru-vi/train.tsv.xz
    valid: data/ru-vi/dev.tsv
    test: {test: data/ru-vi/test.tsv, ted: data/ru-vi/test-ted.tsv}
    annotator: natasha
    systems: [mixed, subtoken, decomposed, sublemma, best]
