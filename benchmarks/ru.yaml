# The shipped Russian model.
results: results/ru
translit:
  ru:
    train:
      - data/ru/train/fiction_ruslit.txt.xz
      # Modern text is scarce beside the classic fiction, so it counts more.
      - {path: data/ru/train/commonvoice.txt.xz, repeat: 2}
      - {path: data/ru/train/tatoeba_cc0.txt.xz, repeat: 2}
      - {path: data/ru/train/flores_sib200.txt.xz, repeat: 4}
      - {path: data/ru/train/news_*.txt.xz, repeat: 4}
    valid: data/ru/valid.txt
    test: {synthetic: data/ru/test-synthetic.tsv}
    words: data/ru/word-counts.tsv
    foreign: data/dumps/enwiki-sample.xml.bz2
    systems: [rules, best]
