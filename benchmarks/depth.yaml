# The 2016 paper's depth comparison, at a width and budget that suit two cores.
results: results/depth-small

translit:
  hy:
    train: [data/dumps/hywiki-sample.xml.bz2, data/hy/train/*.txt.xz]
    valid: data/hy/valid.txt
    test: {synthetic: data/hy/test-synthetic.tsv}
    filter: {native_share: 0}
    systems: [depths]

recipes:
  depths: {from: paper, width: 64, batch: 100, steps: 1500, save_every: 750, depth: [1, 2, 3], shortcut: [true, false]}
