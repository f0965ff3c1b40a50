# The 2016 paper's depth comparison. The network has the paper's size, and so wants a GPU.
results: results/depth

translit:
  hy:
    train: wikipedia:hywiki
    filter: {native_share: 0}
    systems: [depths]

recipes:
  depths: {from: paper, depth: [1, 2, 3], shortcut: [true, false]}
