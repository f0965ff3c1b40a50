results: results/old
device: cpu
translit:
  xx: {language: xx.yaml, train: [{path: text.txt, repeat: 2}], test: {own: text.txt}, systems: [rules, small]}
translate:
  ru-vi: {train: opus:TED2020, annotator: natasha, systems: [sublemma, best], split: {sizes: [9, 3, 3]}}
recipes:
  small: {from: paper, width: 8, seed: [1, 2]}
