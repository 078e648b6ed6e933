import pytest

from game.engine.errors import BadInput
from game.files.reading import read_toml


@pytest.mark.parametrize(
    ("text", "cause"), [(" \n", "the file is empty"), ("```toml\nformat = 1\n```", "leave out the")]
)
def test_an_empty_or_fenced_file_is_said_to_be(tmp_path, text, cause):
    (tmp_path / "pasted.toml").write_text(text)
    with pytest.raises(BadInput, match=cause):
        read_toml(tmp_path / "pasted.toml")
