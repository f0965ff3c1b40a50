# One change at a time to a small, short `best`: about ten minutes each on one core. Choose on the valid set alone.
results: results/screen

translate:
  ru-vi:
    train: data/ru-vi/train.tsv.xz
    valid: data/ru-vi/dev.tsv
    test: data/ru-vi/test.tsv
    annotator: natasha
    systems: [small, words, words-and-lemma, more-merges, no-dropout, higher-rate, penalty, greedy]

recipes:
  small:
    from: best
    width: 128
    feed_forward: 512
    source_merges: 4000
    steps: 560
    save_every: 560
    learning_rate: 0.008
    length_penalty: 1
  words: {from: small, unit: word, factors: []}
  words-and-lemma: {from: small, unit: word, factors: [tag, pos, morphology, lemma]}
  more-merges: {from: small, source_merges: 10000, steps: 590, save_every: 590}
  no-dropout: {from: small, dropout: 0}
  higher-rate: {from: small, learning_rate: 0.016}
  penalty: {from: small, length_penalty: [0, 1.5]}
  greedy: {from: small, beam: 1}
