import gzip
import json
import os
import pty
import subprocess

from support.projects import COMMAND, lexloom


def test_files_are_joined_and_line_ends_survive(tmp_path):
    (tmp_path / "a é.txt").write_bytes(b"\xef\xbb\xbfbarev\r\n\r\ntun")
    (tmp_path / "b.txt.gz").write_bytes(gzip.compress(b"dzez"))
    lexloom("translit", "a é.txt", "b.txt.gz", "-o", "out.txt", cwd=tmp_path)
    assert (tmp_path / "out.txt").read_bytes().decode() == "բարև\r\n\r\nտուն\nձեզ"
    assert lexloom("translit") == ""


def test_workers_keep_the_order():
    text = "".join(f"{number}00 barev dzez\n" for number in range(40_000))
    assert lexloom("translit", "--jobs", "2", stdin=text) == text.replace("barev dzez", "բարև ձեզ")


def test_output_is_whole_or_untouched(tmp_path):
    (tmp_path / "in.txt").write_bytes(b"barev\n" * 50_000 + b"caf\xe9\n")
    (tmp_path / "out.txt").write_text("earlier")
    (tmp_path / "link.txt").symlink_to("in.txt")
    assert "in.txt, line 50001: not UTF-8" in lexloom("translit", "in.txt", "-o", "out.txt", cwd=tmp_path, fails=True)
    assert "also an input" in lexloom("translit", "in.txt", "-o", "link.txt", cwd=tmp_path, fails=True)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.txt", "link.txt", "out.txt"]
    assert (tmp_path / "out.txt").read_text() == "earlier"
    assert lexloom("translit", "in.txt", "--encoding", "cp1252", cwd=tmp_path).endswith("բարև\ncafé\n")


def test_a_closed_pipe_is_quiet(tmp_path):
    (tmp_path / "in.txt").write_text("barev dzez\n" * 200_000)
    process = subprocess.Popen(
        [*COMMAND, "translit", tmp_path / "in.txt"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    process.stdout.readline()
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_terminal_gets_each_line_at_once():
    keyboard, terminal = pty.openpty()
    with subprocess.Popen([*COMMAND, "translit"], stdin=terminal, stdout=subprocess.PIPE) as process:
        os.write(keyboard, b"barev\n")
        assert process.stdout.readline().decode() == "բարև\n"
        os.write(keyboard, b"\x04")
    assert process.returncode == 0


def test_alternatives_and_word_lists(tmp_path):
    (tmp_path / "words.txt").write_text("\ufeffdzez\r\n\r\n")
    first, blank = map(
        json.loads,
        lexloom(
            "translit", "--alternatives", "2", "--words", "words.txt", stdin="dzez der\n\n", cwd=tmp_path
        ).splitlines(),
    )
    word = first["alternatives"][1]
    assert first["native"].startswith("dzez ") and blank == {"native": "", "alternatives": []}
    assert (word["start"], word["end"], {candidate["text"] for candidate in word["candidates"]}) == (
        5,
        8,
        {"դեռ", "դեր"},
    )


def test_an_export_keeps_its_byte_order_mark():
    assert (
        lexloom("translit", "--field", "t", stdin="\ufeffid,t\r\n1,barev\r\n")
        == "\ufeffid,t,t_native\r\n1,barev,բարև\r\n"
    )


def test_init_overwrites_nothing(tmp_path):
    lexloom("init", tmp_path, "--preset", "paper")
    assert "results/paper" in (tmp_path / "config/config.yaml").read_text()
    assert "already exists" in lexloom("init", tmp_path, fails=True)
