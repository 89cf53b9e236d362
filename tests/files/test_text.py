import random

import pytest

from decisis.core.refusals import Invalid
from decisis.files.tables import read_table
from decisis.files.text import text_of

WESTERN = ["Müller", "Muñoz", "€12", "£3", "Ødegård", "25°C", "½", "“q”", "Ñ", "1\u00a0200", "plain"]
ANY_SCRIPT = [*WESTERN, "✓", "📦", "Łódź", "Москва", "東京", "㎡", "b\u200b", "Mu\u0308ller"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_short_files_full_of_symbols_are_read_as_they_were_written(encoding):
    chance, words = random.Random(encoding), WESTERN if encoding == "cp1252" else ANY_SCRIPT
    for _ in range(100):
        text = "id,name\n" + "".join(f"{n},{chance.choice(words)}\n" for n in range(chance.randint(1, 4)))
        assert text_of(text.encode(encoding), "The file") == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_one_accent_at_the_end_of_a_very_long_file_is_kept(encoding):
    text = "id,name\n" + "1,plain\n" * 1_300_000 + "2,Müller\n"
    assert text_of(text.encode(encoding), "The file").endswith("plain\n2,Müller\n")


def test_bytes_that_fit_none_of_the_encodings_are_refused():
    with pytest.raises(Invalid, match="Save it as UTF-8"):
        text_of("id,name\n1,東京、大阪\n".encode("cp932"), "The file")


@pytest.mark.parametrize(
    ("word", "named", "written"),
    [
        ("Dvořák", "windows-1250", "cp1250"),
        ("Dvořák", "windows-1250", "utf-8"),
        ("Dvořák", "windows-1250", "utf-16"),
        ("Москва", "KOI8-U", "koi8_u"),
        ("Москва", "utf-16le", "utf-16-le"),
        ("東京、㈱", "Shift_JIS", "cp932"),
        ("€12", "latin1", "cp1252"),
    ],
)
def test_a_named_code_page_is_read_without_a_warning_and_unicode_still_is(word, named, written):
    table = read_table(f"id,name\n1,{word}\n".encode(written), encoding=named)
    assert (table.column("name"), table.warnings) == ([word], [])


@pytest.mark.parametrize("text", ["id,name\n1,Jan Dvořák\n", '[{"name": "Dvořák"}]', '{"a": "Dvořák"}'])
def test_a_file_that_is_not_unicode_warns_with_a_word_as_it_was_read(text):
    [warning] = read_table(text.encode("cp1250")).warnings
    assert "Windows-1252, in which it has 'Dvoøák'" in warning


def test_bytes_that_are_not_of_the_named_encoding_are_refused_with_their_line():
    with pytest.raises(Invalid, match="not text in utf-8, at line 2"):
        read_table("id\nMüller\n".encode("cp1252"), encoding="utf-8")
