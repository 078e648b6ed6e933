import threading

from game.files import imports, rosters
from game.files.folders import sole_writer
from game.rules import rulebook


def roster(name):
    return f'rulebook = "battalion"\n[[type]]\nname = "{name}"\nunits = 4'


def test_an_import_waits_for_another_copy_and_keeps_what_that_wrote(home):
    second = threading.Thread(target=imports.save, args=[imports.offers(roster("Pikes"))])
    with sole_writer():
        second.start()
        second.join(0.1)
        (home / "rosters").mkdir()
        (home / "rosters" / "imported.toml").write_text(roster("Slings"))
    second.join()
    assert {"pikes", "slings"} <= rosters.roster(rulebook("battalion"))[0].keys()
