import contextlib
import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexloom.errors import LexloomError
from lexloom.translit.streams import Conversion


class Shouter:
    def transliterate(self, texts):
        return [text.upper() for text in texts]


def convert(text, field="text", name="in.csv", **options):
    return "".join(Conversion(Shouter(), field, **options).run([(name, iter(io.StringIO(text, newline="")))]))


CELLS = st.text('ab ,;"\n', max_size=8)


@given(
    st.lists(st.tuples(st.just("1"), CELLS, CELLS), max_size=6),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n"]),
)
def test_agrees_with_the_csv_module(rows, separator, end):
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator, lineterminator=end).writerows([("id", "text", "more"), *rows])
    found = list(csv.reader(io.StringIO(convert(saved.getvalue()), newline=""), delimiter=separator))
    assert found == [
        ["id", "text", "text_native", "more"],
        *([key, text, text.upper(), more] for key, text, more in rows),
    ]


@pytest.mark.parametrize(
    ("given_text", "wanted"),
    [
        (
            'Export;;\r\n\r\n"ID";" Text ";x\r\n007;"a";""\r\n;;\r\n',
            'Export;;\r\n\r\n"ID";" Text ";Text_native;x\r\n007;"a";A;""\r\n;;;\r\n',
        ),
        ("text\na, b\nc", 'text;text_native\na, b;"A, B"\nc;C'),
        (
            'id\ttext\n1\t"so he\n2\tsaid"\n3\t"no" twice\n',
            'id\ttext\ttext_native\n1\t"so he\t"""SO HE"\n2\tsaid"\tSAID"\n3\t"no" twice\t"""NO"" TWICE"\n',
        ),
        ("text,n\n=a1,1\n@b,2\n-5,3\n- c,4\n", "text,text_native,n\n=a1,'=A1,1\n@b,'@B,2\n-5,-5,3\n- c,'- C,4\n"),
    ],
    ids=["title", "one-column", "bare-quotes", "formulas"],
)
def test_everything_else_stays_as_it_was(given_text, wanted):
    assert convert(given_text) == wanted


@pytest.mark.parametrize(
    ("record", "cause"), [('2,"open\n', "quoted cell"), ("2,b,c\n", "3 columns"), ("2,\udcff\n", "not UTF-8")]
)
def test_a_broken_record_is_named_or_copied(record, cause):
    text = f'id,text\n1,"two\nlines"\n{record}3,"c"\n'
    with pytest.raises(LexloomError, match=f"in.csv, line 4: .*{cause}"):
        convert(text)
    assert convert(text, keep_broken=True).endswith(f'LINES"\n{record}3,"c",C\n')


def test_a_wrong_or_taken_name_is_refused():
    for text, field, cause in (
        ("id,comment\n1,a\n", "coment", "did you mean 'comment'"),
        ("text,text_native\na,b\n", "text", "already has"),
        ("text,text\na,b\n", "text", "2 columns are named"),
        ('{"a": {"text": "b"}}\n', "text", "did you mean 'a.text'"),
    ):
        with pytest.raises(LexloomError, match=cause):
            convert(text, field)


def test_json_lines_gain_a_key_and_keep_their_bytes():
    lines = [
        '{"n":1.10,"a":{"text":"b\\ud83d" ,"z":[1e999]}}\r\n',
        "\n",
        '{"a":{"text":null}}\n',
        '{"other":1}\n',
        "{cut\n",
    ]
    with pytest.raises(LexloomError, match="line 5: not one JSON object"):
        convert("".join(lines), "a.text")
    first = '{"n":1.10,"a":{"text":"b\\ud83d", "text_native": "B\\ud83d" ,"z":[1e999]}}\r\n'
    assert convert("".join(lines), "a.text", keep_broken=True) == "".join([first, *lines[1:]])


JSON = st.recursive(
    st.none() | st.integers() | st.text('a":,{}\\'),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["text", "b", ":"]), inner),
)


@given(st.dictionaries(st.sampled_from(["a", "b"]), JSON), st.text(), st.sampled_from([(",", ":"), (" , ", " : ")]))
def test_agrees_with_the_json_module(others, text, separators):
    record = {**others, "text": text, "last": others}
    assert json.loads(convert(json.dumps(record, separators=separators))) == record | {"text_native": text.upper()}


@given(st.text('a1,;\t"\r\n {}:', max_size=60), st.sampled_from(["id,text\n", "text\tid\n", '{"text":"a"}\n']))
def test_with_keep_broken_no_character_is_lost(body, header):
    with contextlib.suppress(LexloomError):
        remaining = iter(convert(header + body, keep_broken=True))
        assert all(character in remaining for character in header + body)
