name: Greek
# Capitals keep their accent at the start of a word, and lose it in a word of capitals.
all_caps: {ά: Α, έ: Ε, ή: Η, ί: Ι, ό: Ο, ύ: Υ, ώ: Ω, ΐ: Ϊ, ΰ: Ϋ}
signs: {"?": ";"}

# Model-written. Writers spell by sound (θ as th), by shape (8) or by keyboard (u), and mix the three.
rules:
  α: a
  ά: a
  β: {v: 0.55, b: 0.45}
  γ: g
  δ: d
  ε: e
  έ: e
  ζ: z
  η: {i: 0.6, h: 0.4}
  ή: {i: 0.6, h: 0.4}
  θ: {th: 0.7, "8": 0.23, "9": 0.03, u: 0.04}
  ι: i
  ί: i
  ϊ: i
  ΐ: i
  κ: k
  λ: l
  μ: m
  ν: "n"
  ξ: {ks: 0.5, x: 0.28, "3": 0.19, j: 0.03}
  ο: o
  ό: o
  π: p
  ρ: r
  σ: s
  ς: s
  τ: t
  υ: {"y": 0.35, i: 0.35, u: 0.3}
  ύ: {"y": 0.35, i: 0.35, u: 0.3}
  ϋ: {"y": 0.4, i: 0.4, u: 0.2}
  ΰ: {"y": 0.4, i: 0.4, u: 0.2}
  φ: f
  χ: {x: 0.8, h: 0.12, ch: 0.08}
  ψ: {ps: 0.94, "4": 0.02, c: 0.02, "y": 0.02}
  ω: {o: 0.52, w: 0.45, v: 0.03}
  ώ: {o: 0.52, w: 0.45, v: 0.03}
  αι: {ai: 0.85, e: 0.15}
  αί: {ai: 0.8, e: 0.2}
  ει: {ei: 0.82, i: 0.18}
  εί: {ei: 0.82, i: 0.18}
  οι: {oi: 0.85, i: 0.15}
  οί: {oi: 0.82, i: 0.18}
  ου: {ou: 0.8, oy: 0.14, u: 0.06}
  ού: {ou: 0.8, oy: 0.14, u: 0.06}
  αυ: {au: 0.45, af: 0.25, ay: 0.2, av: 0.1}
  αύ: {au: 0.45, af: 0.1, ay: 0.2, av: 0.25}
  ευ: {eu: 0.45, ef: 0.22, ey: 0.2, ev: 0.13}
  εύ: {eu: 0.45, ef: 0.12, ey: 0.2, ev: 0.23}
  μπ: {mp: 0.75, b: 0.2, mb: 0.05}
  ντ: {nt: 0.85, d: 0.08, nd: 0.07}
  γκ: {gk: 0.7, g: 0.2, ng: 0.1}
  γγ: {gg: 0.6, g: 0.15, gk: 0.15, ng: 0.1}
  λλ: {ll: 0.85, l: 0.15}
  μμ: {mm: 0.75, m: 0.25}
  νν: {nn: 0.75, "n": 0.25}
  ρρ: {rr: 0.75, r: 0.25}
  σσ: {ss: 0.75, s: 0.25}
  ττ: {tt: 0.75, t: 0.25}
  # The usual short forms of chat.
  ^και$: {kai: 0.8, k: 0.14, ke: 0.06}
  ^δεν$: {den: 0.92, dn: 0.08}
  ^γιατί$: {giati: 0.8, gt: 0.2}
  ^δηλαδή$: {diladi: 0.4, dhladh: 0.25, dld: 0.35}
  ^τίποτα$: {tipota: 0.85, tpt: 0.15}
  ^μου$: {mou: 0.78, moy: 0.12, mu: 0.04, m: 0.06}

habits:
  spellings:
    # Misspelled by sound.
    ε: {ai: 0.005}
    η: {ei: 0.01, "n": 0.005, "y": 0.003}
    ή: {ei: 0.01, "n": 0.005, "y": 0.003}
    ι: {h: 0.005, ei: 0.008, "y": 0.003}
    ί: {h: 0.005, ei: 0.008, "y": 0.003}
    ο: {w: 0.006}
    ό: {w: 0.006}
    ει: {h: 0.008}
    οι: {ei: 0.005}
    γ: {"y": 0.01, j: 0.002}
    δ: {dh: 0.003, th: 0.002}
    θ: {"0": 0.01, q: 0.005}
    κ: {c: 0.005}
    λ: {ll: 0.005}
    ν: {v: 0.02}
    ρ: {p: 0.003}
    ς: {c: 0.003, w: 0.003}
    φ: {ph: 0.01}
  keep: [youtube, facebook, instagram, google, tiktok, viber, twitter, skype, iphone, android, samsung, windows, wifi,
         online, like, comment, link, chat, post, blog, forum, site, sorry, please, thanks, ok, lol, sms, fb]
  domains: [gr, cy, eu]
