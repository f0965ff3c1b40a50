"""A segments folder of random ids."""

import numpy as np

from lexloom.files import write_json


def write_random_pairs(folder, factors, count, longest, source_size, target_size):
    random, names = np.random.default_rng(0), ["piece", *factors]
    lengths = random.integers(1, longest + 1, (count, 2))
    np.save(folder / "lengths.npy", lengths)
    np.save(folder / "source.npy", random.integers(3, source_size, (lengths[:, 0].sum(), len(names))))
    np.save(folder / "target.npy", random.integers(3, target_size, lengths[:, 1].sum()))
    sizes = dict.fromkeys(names, source_size) | {"target": target_size}
    write_json(folder / "vocabularies.json", {name: [""] * size for name, size in sizes.items()})
