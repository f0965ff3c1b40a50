name: Western Armenian
capitals: {և: Եվ}
all_caps: {և: ԵՎ}
marks: "՞՛՜՚"

# Model-written. Western Armenian swaps the voiced and voiceless consonants of Eastern, and has the classical spelling.
rules:
  ա: a
  բ: {p: 0.9, b: 0.1}
  գ: {k: 0.9, g: 0.1}
  դ: {t: 0.9, d: 0.1}
  ե: e
  ^ե: {ye: 0.7, e: 0.3}
  զ: z
  է: e
  ը: {e: 0.6, u: 0.2, "@": 0.1, eu: 0.1}
  թ: t
  ժ: {j: 0.7, zh: 0.3}
  ի: i
  լ: l
  խ: {kh: 0.9, x: 0.1}
  ծ: {dz: 0.7, z: 0.15, ts: 0.15}
  կ: {g: 0.9, k: 0.1}
  հ: h
  ձ: {ts: 0.7, tz: 0.2, dz: 0.1}
  ղ: gh
  ճ: {j: 0.7, dj: 0.3}
  մ: m
  յ: {"y": 0.8, i: 0.2}
  ^յ: h
  յ$: {"": 0.7, "y": 0.3}
  ն: "n"
  շ: {sh: 0.85, ch: 0.15}
  ո: o
  ^ո: vo
  ու: {ou: 0.5, u: 0.3, oo: 0.1, v: 0.1}
  չ: {ch: 0.8, tch: 0.2}
  պ: {b: 0.9, p: 0.1}
  ջ: {ch: 0.7, tch: 0.15, j: 0.15}
  ռ: r
  ս: s
  վ: v
  տ: {d: 0.9, t: 0.1}
  ր: r
  ց: {ts: 0.8, tz: 0.2}
  ւ: v
  իւ: {yu: 0.4, iu: 0.2, u: 0.2, iv: 0.2}
  եա: {ya: 0.6, ia: 0.4}
  ոյ: {ouy: 0.4, uy: 0.4, o: 0.2}
  փ: p
  ք: k
  օ: o
  ֆ: f
  և: {ev: 0.5, yev: 0.5}

habits:
  domains: [am, fr, lb]
