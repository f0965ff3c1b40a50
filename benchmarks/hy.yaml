# The shipped Armenian model.
results: results/hy
translit:
  hy:
    train:
      # Modern prose is scarce beside the classic fiction, so it counts more.
      - {path: data/dumps/hywiki-sample.xml.bz2, repeat: 2}
      - {path: data/hy/train/wiki_pioner.txt.xz, repeat: 2}
      - {path: data/hy/train/news_ntrex.txt.xz, repeat: 4}
      - {path: data/hy/train/flores_sib200.txt.xz, repeat: 4}
      - {path: data/hy/train/ud_*.txt.xz, repeat: 4}
      - data/hy/train/fiction_*.txt.xz
    valid: data/hy/valid.txt
    test:
      synthetic: data/hy/test-synthetic.tsv
      with-english: data/hy/test-mixed.tsv
      typed: {path: data/hy/test-typed.tsv, lowercase: true}
    words: data/hy/word-counts.tsv
    foreign: data/dumps/enwiki-sample.xml.bz2
    systems: [best]
