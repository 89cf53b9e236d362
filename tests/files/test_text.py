import random

import pytest

from decisis.files.text import text_of

WESTERN = ["Müller", "Muñoz", "€12", "£3", "Ødegård", "25°C", "½", "“q”", "Ñ", "1\u00a0200", "plain"]
ANY_SCRIPT = [*WESTERN, "✓", "📦", "Łódź", "Москва", "東京", "㎡", "b\u200b", "Mu\u0308ller"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_short_files_full_of_symbols_are_read_as_they_were_written(encoding):
    chance, words = random.Random(encoding), WESTERN if encoding == "cp1252" else ANY_SCRIPT
    for _ in range(100):
        text = "id,name\n" + "".join(f"{n},{chance.choice(words)}\n" for n in range(chance.randint(1, 4)))
        assert text_of(text.encode(encoding), "The file") == text
