name: Toy
rules: {а: a, о: o, т: t, д: {d: 3, t: 1}, м: m, ь: {"": 1, "'": 1}}
styles: {soft: {д: t}}
habits: {endings: [ом]}
