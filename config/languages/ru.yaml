name: Russian

# Model-written, from the common informal spellings.
rules:
  а: a
  б: b
  в: {v: 0.8, w: 0.2}
  г: g
  д: d
  е: e
  ё: {e: 0.45, yo: 0.3, jo: 0.25}
  ж: {zh: 0.55, j: 0.3, g: 0.15}
  з: z
  и: i
  й: {"y": 0.4, j: 0.35, i: 0.25}
  к: k
  л: l
  м: m
  н: "n"
  о: o
  п: p
  р: r
  с: s
  т: t
  у: {u: 0.8, "y": 0.2}
  ф: f
  х: {h: 0.5, kh: 0.25, x: 0.25}
  ц: {c: 0.55, ts: 0.45}
  ч: {ch: 0.75, "4": 0.25}
  ш: {sh: 0.7, w: 0.17, "6": 0.13}
  щ: {sch: 0.4, shch: 0.3, sh: 0.3}
  ъ: {"'": 0.45, "": 0.55}
  ы: {"y": 0.7, i: 0.3}
  ь: {"'": 0.5, "": 0.5}
  э: e
  ю: {yu: 0.4, ju: 0.25, iu: 0.18, u: 0.17}
  я: {ya: 0.5, ja: 0.3, ia: 0.2}

styles:
  # GOST 7.79-2000, system B.
  gost: {в: v, ё: yo, ж: zh, й: j, у: u, х: x, ц: {cz: 0.7, c: 0.3}, ч: ch, ш: sh, щ: shh, ъ: "``",
         ы: {"y`": 0.5, "y": 0.5}, ь: "`", э: "e`", ю: yu, я: ya}
  # ICAO Doc 9303, as in passports.
  icao: {в: v, ё: e, ж: zh, й: i, у: u, х: kh, ц: ts, ч: ch, ш: sh, щ: shch, ъ: ie, ы: "y", ь: "", ю: iu, я: ia}
  # BGN/PCGN, without diacritics.
  bgn: {в: v, ^е: ye, е: {e: 0.93, ye: 0.07}, ё: {yo: 0.6, e: 0.4}, ж: zh, й: "y", у: u, х: kh, ц: ts, ч: ch, ш: sh,
        щ: shch, ы: "y", ю: yu, я: ya}
  # The scholarly system.
  scholarly: {в: v, ё: ë, ж: ž, й: j, у: u, х: {x: 0.5, ch: 0.5}, ц: c, ч: č, ш: š, щ: šč, ъ: "''", ы: "y", ь: "'",
              э: {è: 0.5, e: 0.5}, ю: ju, я: ja}

habits:
  spellings:
    ^е: {je: 0.02}
    ж: {z: 0.005}
    к: {c: 0.002}
    ц: {tz: 0.01}
    щ: {w: 0.02}
    ь: {"’": 0.01}
    я: {a: 0.01, q: 0.003, "9": 0.003}
  endings: [а, е, у, ом, ы, ов, ами, ах]
  keep: [youtube, facebook, instagram, google, tiktok, telegram, whatsapp, viber, twitter, skype, iphone, ipad, android,
         samsung, windows, wifi, online, please, thanks, ok, lol, sms, vk]
  domains: [ru, su, ua, kz]
