# The 2016 network at its full size and budget. This wants a GPU.
results: results/hy-paper

translit:
  hy:
    train: [data/dumps/hywiki-sample.xml.bz2, data/hy/train/*.txt.xz]
    valid: data/hy/valid.txt
    test:
      synthetic: data/hy/test-synthetic.tsv
      with-english: data/hy/test-mixed.tsv
      typed: {path: data/hy/test-typed.tsv, lowercase: true}
    filter: {native_share: 0}
    systems: [paper]
