# The shipped Greek model.
results: results/el
translit:
  el:
    train:
      - data/dumps/elwiki-sample.xml.bz2
      - data/el/train/europarl.txt.xz
      - data/el/train/flores_sib200.txt.xz
      - data/el/train/news_ntrex.txt.xz
      # The only everyday sentences.
      - {path: data/el/train/commonvoice.txt.xz, repeat: 3}
      - {path: data/el/train/ud_gud_train.txt.xz, repeat: 3}
    valid: data/el/valid.txt
    test: {typed: data/el/test-typed.tsv}
    words: data/el/word-counts.tsv
    foreign: data/dumps/enwiki-sample.xml.bz2
    systems: [rules, best]
