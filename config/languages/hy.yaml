name: Armenian
capitals: {և: Եվ}
all_caps: {և: ԵՎ}
marks: "՞՛՜"

# The probabilities of "Automatic transliteration with LSTM" (2016), by Tigran Galstyan, Hrayr Harutyunyan and
# Hrant Khachatrian (YerevaNN).
rules:
  ա: a
  բ: b
  գ: g
  դ: d
  ե: {e: 0.8, ye: 0.2}
  զ: z
  է: e
  ը: {"@": 0.45, "y": 0.35, e: 0.2}
  թ: {t: 0.9, th: 0.1}
  ժ: {j: 0.5, zh: 0.3, g: 0.2}
  ի: i
  լ: l
  խ: {x: 0.7, kh: 0.2, gh: 0.1}
  ծ: {ts: 0.6, c: 0.3, "&": 0.1}
  կ: k
  հ: h
  ձ: {dz: 0.8, z: 0.1, d: 0.1}
  ղ: {x: 0.5, gh: 0.5}
  ճ: {ch: 0.4, j: 0.4, c: 0.1, tch: 0.1}
  մ: m
  յ: {"y": 0.9, j: 0.1}
  ն: "n"
  շ: {sh: 0.8, s: 0.2}
  ո: o
  ^ո: vo
  ու: u
  չ: {ch: 0.7, "4": 0.2, c: 0.1}
  պ: p
  ջ: {j: 0.6, g: 0.3, dj: 0.1}
  ռ: r
  ս: s
  վ: v
  տ: t
  ր: r
  ց: {c: 0.8, ts: 0.2}
  ւ: v
  փ: p
  ք: {q: 0.7, k: 0.3}
  օ: o
  ֆ: f
  և: {ev: 0.7, yev: 0.3}

styles:
  germany:
    շ: {sch: 0.9, sh: 0.1}
    չ: {tsch: 0.4, ch: 0.6}
    յ: {j: 0.7, "y": 0.3}
    վ: {v: 0.7, w: 0.3}
  france:
    շ: {ch: 0.9, sh: 0.1}
    չ: {tch: 0.6, ch: 0.4}
    ու: {ou: 0.6, u: 0.4}
    ջ: {dj: 0.6, j: 0.4}
  russia:
    շ: {w: 0.8, sh: 0.15, "6": 0.05}
    չ: {"4": 0.5, ch: 0.5}
    յ: {"y": 0.5, j: 0.3, i: 0.2}

unseen_styles:
  # Spelled as in a passport or by an English speaker. No trained style combines these choices.
  passport:
    ը: {"y": 0.5, e: 0.5}
    ժ: zh
    խ: kh
    ծ: {ts: 0.7, tz: 0.3}
    ղ: gh
    ու: {u: 0.7, oo: 0.3}
    ջ: {j: 0.8, dzh: 0.2}
    ց: ts
    ք: k

habits:
  spellings:
    # Swapped by sound: voiced for voiceless, and one affricate for another.
    բ: {p: 0.01}
    գ: {k: 0.012, q: 0.008}
    դ: {t: 0.015}
    զ: {s: 0.01}
    թ: {d: 0.008, c: 0.01, ts: 0.002}
    ժ: {sh: 0.01, z: 0.01}
    խ: {h: 0.01}
    ծ: {ch: 0.02, z: 0.02, dz: 0.01, tz: 0.01}
    կ: {q: 0.008, g: 0.003, c: 0.003}
    ձ: {c: 0.08, ts: 0.02, j: 0.01, ds: 0.005, tz: 0.005}
    ղ: {kh: 0.02, g: 0.01}
    ճ: {g: 0.01, "4": 0.02, dj: 0.01}
    շ: {ch: 0.005, sj: 0.002}
    չ: {j: 0.02, sh: 0.01}
    պ: {b: 0.004}
    ջ: {ch: 0.03, dg: 0.005, dzh: 0.005}
    տ: {d: 0.005}
    ց: {ch: 0.01, dz: 0.005, s: 0.005, z: 0.003, tz: 0.005}
    ք: {g: 0.003, c: 0.003, kh: 0.002}
    փ: {ph: 0.02, b: 0.005, f: 0.005}
    ռ: {rr: 0.02}
    ֆ: {ph: 0.01}
    # Glides and vowels.
    յ: {i: 0.04, "": 0.03, e: 0.005}
    ի: {"y": 0.003, ee: 0.0005}
    ^ե: {je: 0.02}
    ^ո: {o: 0.03}
    ու: {ou: 0.004, oo: 0.002, "y": 0.002}
    ը: {u: 0.003}
    # The unwritten vowel after a first consonant.
    ^բ: {"b@": 0.003}
    ^գ: {"g@": 0.003}
    ^դ: {"d@": 0.003}
    ^խ: {"x@": 0.003}
    ^կ: {"k@": 0.003}
    ^մ: {"m@": 0.003}
    ^ն: {"n@": 0.003}
    ^ս: {"s@": 0.003}
    ^տ: {"t@": 0.003}
  # The present auxiliary, its colloquial form, and the particle "too".
  joined: [է, ա, եմ, ես, ենք, եք, են, էր, էլ]
  endings: [ը, ն, ի, ին, ից, ով, ում, ներ, ները, ների, ներին, ներից, ներով, ներում]
  keep: [youtube, facebook, instagram, google, tiktok, telegram, whatsapp, viber, twitter, skype, zoom, gmail, iphone,
         ipad, android, samsung, windows, wifi, online, like, comment, link, chat, post, share, sorry, please, thanks,
         ok, okay, lol, wow, sms, fb]
  domains: [am, ru]
