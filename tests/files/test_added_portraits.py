"""The portraits of pieces that the game master adds."""

from game.engine.battle import Battle
from game.engine.state import Piece
from game.files.records import Record, load_record
from game.files.recruiting import allow_recruits
from game.files.scenarios import read_scenario
from game.rules import rulebook
from tests.staging import tables, unit

PNG = b"\x89PNG\r\n\x1a\n"


def test_an_added_piece_has_its_types_portrait_or_a_new_one_and_the_record_keeps_both(tmp_path):
    written = tables([unit("a", (2, 2), type="ogre")], type=[{"name": "Ogre", "units": 4, "picture": "ogre.png"}])
    scenario = read_scenario(written, pictures={"ogre.png": PNG})
    record = Record.begin(Battle.start(rulebook("battalion"), scenario, 1), scenario, {"red": "human", "blue": "human"})
    allow_recruits(record)
    record.save_as(tmp_path / "one.battle")
    record.keep_picture("grum.png", PNG + b"Grum")
    record.battle.play("gm add red 5,5 ogre", 'gm add red 7,7 {type = "ogre", picture = "grum.png"}')
    record.save_as(tmp_path / "two.battle")
    for opened in map(load_record, (tmp_path / "one.battle", tmp_path / "two.battle")):
        names = [opened.battle.world.get(piece, Piece).picture for piece in ("new-1", "new-2")]
        assert [opened.header.pictures[name] for name in names] == [PNG, PNG + b"Grum"]
