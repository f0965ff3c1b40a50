# The sample: offline, with every stage of both branches and every system at toy size.
# config/README.md explains each key.
note: The sample's text is model-written and its systems are toys, so these scores only show that the pipeline works.

translit:
  hy:
    train: [resources/sample/hywiki.xml.bz2, resources/sample/hy-stories.txt]
    valid: resources/sample/hy-valid.txt
    test: resources/sample/hy-test.txt
    foreign: resources/sample/english.txt
    systems: [rules, paper, best]
    settings: {width: 48, batch: 32, steps: 300, save_every: 100}

translate:
  ru-vi:
    train: resources/sample/ru-vi.tsv
    annotator: natasha
    systems: [mixed, subtoken, decomposed, sublemma, best]
    settings:
      width: 64
      heads: 4
      feed_forward: 128
      encoder_layers: 1
      decoder_layers: 1
      batch: 32
      steps: 400
      warmup: 100
      save_every: 100

# The papers' rates and merge counts suit their sizes, not these.
recipes:
  paper: {learning_rate: 0.03}
  mixed: {learning_rate: 0.5, source_merges: 300}
  subtoken: {learning_rate: 0.5, source_merges: 300, target_merges: 200}
  decomposed: {learning_rate: 0.5}
  sublemma: {learning_rate: 0.5, source_merges: 300, target_merges: 200}
  translate/best: {learning_rate: 0.01}
