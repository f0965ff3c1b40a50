"""Write ru-vi.tsv, the sample Russian-Vietnamese corpus, from a small seeded grammar."""

import random
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
Pair = tuple[str, str]

SEED, DOCUMENTS, PAIRS_PER_DOCUMENT = 7, 60, 40
GENDERS = "mfnp"  # The plural counts as a fourth gender, since it overrides gender in agreement.


def table(text: str) -> list[list[str]]:
    return [[cell.strip() for cell in row.split(",")] for row in text.split(";")]


# Nominative, gender, Vietnamese.
PEOPLE = table("""брат,m,anh trai; сестра,f,chị gái; отец,m,bố; мама,f,mẹ; друг,m,bạn; врач,m,bác sĩ;
    учитель,m,thầy giáo; учительница,f,cô giáo; студент,m,sinh viên; мальчик,m,cậu bé; девочка,f,cô bé;
    инженер,m,kỹ sư; студенты,p,các sinh viên; врачи,p,các bác sĩ; инженеры,p,các kỹ sư""")
RELATIVES = PEOPLE[:5]
NAMES = table("Anna,f,Anna; Maria,f,Maria; Linh,f,Linh; David,m,David; Minh,m,Minh; Tom,m,Tom")
PRONOUNS = table("я,m,tôi; я,f,tôi; мы,p,chúng tôi; он,m,anh ấy; она,f,cô ấy; они,p,họ")
# Nominative, accusative, gender, Vietnamese, and the class that keeps verbs and adjectives plausible.
THINGS = table("""книга,книгу,f,sách,text; газета,газету,f,báo,text; письмо,письмо,n,thư,text;
    журнал,журнал,m,tạp chí,text; дом,дом,m,nhà,large; машина,машину,f,ô tô,large; стол,стол,m,bàn,large;
    велосипед,велосипед,m,xe đạp,large; телефон,телефон,m,điện thoại,small; сумка,сумку,f,túi,small;
    рубашка,рубашку,f,áo sơ mi,small; платье,платье,n,váy,small; рис,рис,m,cơm,food;
    рыба,рыбу,f,cá,food; мясо,мясо,n,thịt,food; суп,суп,m,súp,food; чай,чай,m,trà,drink;
    кофе,кофе,m,cà phê,drink; молоко,молоко,n,sữa,drink; вода,воду,f,nước,drink""")
# Masculine, feminine, neuter, Vietnamese, classes.
ADJECTIVES = table("""новый,новая,новое,mới,text large small; старый,старая,старое,cũ,text large small;
    большой,большая,большое,lớn,large; маленький,маленькая,маленькое,nhỏ,large small;
    красивый,красивая,красивое,đẹp,large small; белый,белая,белое,màu trắng,large small;
    красный,красная,красное,màu đỏ,large small; интересный,интересная,интересное,thú vị,text;
    вкусный,вкусная,вкусное,ngon,food drink; горячий,горячая,горячее,nóng,food drink;
    холодный,холодная,холодное,lạnh,drink""")
# Infinitive, present (я, мы, он, они), Vietnamese, object classes (none for an intransitive verb).
VERBS = table("""читать,читаю,читаем,читает,читают,đọc,text; есть,ем,едим,ест,едят,ăn,food;
    пить,пью,пьём,пьёт,пьют,uống,drink; готовить,готовлю,готовим,готовит,готовят,nấu,food;
    покупать,покупаю,покупаем,покупает,покупают,mua,large small food drink;
    продавать,продаю,продаём,продаёт,продают,bán,large small;
    искать,ищу,ищем,ищет,ищут,tìm,text small; выбирать,выбираю,выбираем,выбирает,выбирают,chọn,large small;
    работать,работаю,работаем,работает,работают,làm việc,; петь,пою,поём,поёт,поют,hát,;
    отдыхать,отдыхаю,отдыхаем,отдыхает,отдыхают,nghỉ ngơi,""")
PLACES = table("""в школе,ở trường; в парке,ở công viên; в городе,ở thành phố; в деревне,ở làng;
    в магазине,ở cửa hàng; на рынке,ở chợ; в Москве,ở Moskva; в Ханое,ở Hà Nội""")
# The Russian adverb, the Vietnamese adverb and the Vietnamese tense marker.
TENSES = {
    "past": ("вчера", "hôm qua", "đã"),
    "present": ("сегодня", "hôm nay", ""),
    "future": ("завтра", "ngày mai", "sẽ"),
}
FUTURE = ("буду", "будем", "будет", "будут")
POSSESSIVES = table("мой,моя,моё,của tôi; наш,наша,наше,của chúng tôi; её,её,её,của cô ấy")


def pick(rng: random.Random, items: Sequence[T]) -> T:
    # Only random() is guaranteed to give the same sequence in every Python version.
    return items[int(rng.random() * len(items))]


def subject(rng: random.Random) -> tuple[str, str, str]:
    """Return the Russian phrase, its gender and the Vietnamese phrase."""
    group = pick(rng, [PEOPLE, RELATIVES, NAMES, PRONOUNS, PRONOUNS])
    ru, gender, vi = pick(rng, group)
    if group is RELATIVES:
        owner = pick(rng, POSSESSIVES)
        return f"{owner[GENDERS.index(gender)]} {ru}", gender, f"{vi} {owner[3]}"
    return ru, gender, vi


def describe(rng: random.Random, thing: list[str], accusative: bool, chance: float) -> Pair:
    ru, gender, vi, kind = thing[1 if accusative else 0], *thing[2:]
    if rng.random() >= chance:
        return ru, vi
    adjective = pick(rng, [row for row in ADJECTIVES if kind in row[4].split()])
    form = adjective[GENDERS.index(gender)]
    if accusative and gender == "f":  # Inanimate masculine and neuter forms equal the nominative.
        form = form[:-2] + "ую"
    return f"{form} {ru}", f"{vi} {adjective[3]}"


def conjugate(verb: list[str], tense: str, who: str, gender: str) -> str:
    if tense == "past":
        stem = "е" if verb[0] == "есть" else verb[0][:-2]
        return stem + ("л", "ла", "ло", "ли")[GENDERS.index(gender)]
    person = {"я": 0, "мы": 1}.get(who, 3 if gender == "p" else 2)
    return f"{FUTURE[person]} {verb[0]}" if tense == "future" else verb[1 + person]


def action(rng: random.Random) -> Pair:
    who, gender, who_vi = subject(rng)
    verb, tense = pick(rng, VERBS), pick(rng, ["past", "present", "present", "future"])
    mood = pick(rng, ["plain"] * 5 + ["negative", "negative", "question", "where", "inverted"])
    day, day_vi, marker = TENSES[tense]
    if rng.random() >= 0.25:
        day = day_vi = ""
    does, what, what_vi, where, where_vi = conjugate(verb, tense, who, gender), "", "", "", ""
    if things := [row for row in THINGS if row[4] in verb[6].split()]:
        what, what_vi = describe(rng, pick(rng, things), accusative=True, chance=0.5)
    if mood == "where":
        return f"где {who} {day} {does} {what}?", f"{day_vi} {who_vi} {marker} {verb[5]} {what_vi} ở đâu?"
    if not what or rng.random() < 0.3:
        where, where_vi = pick(rng, PLACES)
    if day and rng.random() < 0.3:
        hour = pick(rng, range(2, 11))
        day, day_vi = f"{day} в {hour} {'часа' if hour < 5 else 'часов'}", f"{day_vi} lúc {hour} giờ"
    rest_vi = f"{verb[5]} {what_vi} {where_vi}"
    if mood == "question":
        return f"{day} {who} {does} {what} {where}?", f"{day_vi} {who_vi} {marker} {rest_vi} phải không?"
    if mood == "negative":
        does, marker = f"не {does}", f"{marker} không"
    first, last = (what, who) if mood == "inverted" and what else (who, what)
    return f"{day} {first} {does} {last} {where}.", f"{day_vi} {who_vi} {marker} {rest_vi}."


def identity(rng: random.Random) -> Pair:
    thing, owner = pick(rng, THINGS), pick(rng, POSSESSIVES)
    ru, vi = describe(rng, thing, accusative=False, chance=0.5)
    ru, vi = f"{owner[GENDERS.index(thing[2])]} {ru}", f"{vi} {owner[3]}"
    plain = (f"это {ru}.", f"đây là {vi}.")
    negative = (f"это не {ru}.", f"đây không phải là {vi}.")
    return pick(rng, [plain, plain, negative, (f"где {ru}?", f"{vi} ở đâu?")])


def tidy(text: str) -> str:
    # Empty slots leave stray spaces; str.capitalize() would lower the names.
    text = re.sub(r" (?=[.?])", "", " ".join(text.split()))
    return text[0].upper() + text[1:]


def main() -> None:
    rng = random.Random(SEED)
    pairs = {"Это мой дом.": "Đây là nhà của tôi."}  # Keyed by source, so each has one translation.
    while len(pairs) < DOCUMENTS * PAIRS_PER_DOCUMENT:
        ru, vi = map(tidy, identity(rng) if rng.random() < 0.15 else action(rng))
        if all(4 <= len(re.findall(r"\w+|[.?]", side)) <= 12 for side in (ru, vi)):
            pairs.setdefault(ru, vi)
    # Short patterns run out early, so without a shuffle the last documents would lack them.
    shuffled = sorted(pairs.items(), key=lambda _: rng.random())
    rows = [f"{ru}\t{vi}\tstory-{i // PAIRS_PER_DOCUMENT + 1:02d}\n" for i, (ru, vi) in enumerate(shuffled)]
    Path(__file__).with_name("ru-vi.tsv").write_bytes("".join(["ru\tvi\tdocument\n", *rows]).encode())


if __name__ == "__main__":
    main()
