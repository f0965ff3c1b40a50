# What each factor of the 2021 paper is worth. The variants share sublemma's annotation and segmentation.
results: results/factors

translate:
  ru-vi:
    train: opus:TED2020
    filter: {min_tokens: 10, max_tokens: 30, final_punctuation: true, words_only: true}
    split: {sizes: [47750, 1500, 1500]}
    systems: [sublemma, no-tag, no-pos, no-morphology, no-dependency]

recipes:
  no-tag: {from: sublemma, factors: [pos, morphology, dependency]}
  no-pos: {from: sublemma, factors: [tag, morphology, dependency]}
  no-morphology: {from: sublemma, factors: [tag, pos, dependency]}
  no-dependency: {from: sublemma, factors: [tag, pos, morphology]}
