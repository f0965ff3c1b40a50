# One change at a time to two small, short forms of `best`: about ten minutes each on one core.
# Choose on the valid set alone.
results: results/screen

translate:
  ru-vi:
    train: data/ru-vi/train.tsv.xz
    valid: data/ru-vi/dev.tsv
    test: data/ru-vi/test.tsv
    annotator: natasha
    systems: [
      small, tied, random-start, adam, large-target, even-depths, constant,
      plain, words, words-and-lemma, more-merges, random-batches, half-batch, higher-rate, no-dropout, penalty, greedy,
    ]

recipes:
  small:
    from: best
    width: 128
    feed_forward: 512
    source_merges: 4000
    batch: 64
    steps: 1060
    save_every: 2000 # Only the last step is scored.
    tied: false
    random_batches: true
    zero_start: true
    length_penalty: 1
  tied: {from: small, tied: true}
  random-start: {from: small, zero_start: false}
  adam: {from: small, optimizer: adam, learning_rate: 0.002, steps: 1300}
  large-target: {from: small, target_merges: 10000, steps: 760}
  even-depths: {from: small, encoder_layers: 3, decoder_layers: 3, steps: 1020}
  constant: {from: small, schedule: constant, warmup: 106}

  plain: {from: small, tied: true, zero_start: false, random_batches: false, batch: 128, steps: 560, learning_rate: 0.008}
  words: {from: plain, unit: word, factors: []}
  words-and-lemma: {from: plain, unit: word, factors: [tag, pos, morphology, lemma]}
  more-merges: {from: plain, source_merges: 10000, steps: 590}
  random-batches: {from: plain, random_batches: true}
  half-batch: {from: plain, batch: 64, steps: 1060}
  higher-rate: {from: plain, learning_rate: 0.016}
  no-dropout: {from: plain, dropout: 0}
  penalty: {from: plain, length_penalty: [0, 1.5]}
  greedy: {from: plain, beam: 1}
