"""What `captain` does on the open table. Red plays north from the foot of a table 28 inches square."""

from pathlib import Path

import pytest

from game.ai.captain import Captain
from game.ai.levels import play_on
from game.ai.player import Situation
from game.api import open_battle
from game.board.blocks import block_of, blocks
from game.engine.events import Acted
from game.engine.state import INCH, Attached, Gone
from game.rules.miniatures import contact, ground, spells, turns
from game.rules.miniatures.clash.state import is_on
from game.rules.miniatures.components import Nerve
from tests.staging import fight, overlaps, wall

FOOT = "AB +3; AC 16; HD 2; MV 30; ML +0"
POST = "AB +0; AC 30; HD 9; MV 0; ML +20"  # it stands, and nothing harms it
NIMBLE = FOOT + "; Nimble Escape"
FIREBALL = {"name": "Fireball", "range": 80, "template": "circle", "size": 10, "dc": 14, "hits": 2}


def unit(id, at, stands=8, files=4, stats=FOOT, **more):
    return {"id": id, "at": list(at), "stats": stats, "stands": stands, "files": files} | more


def hero(id, at=None, **more):
    return {"id": id, "type": "marshal"} | ({"at": list(at)} if at else {}) | more


def table(red, blue, **more):
    return fight(red, blue, rulebook="miniatures", red_side={"edge": "south"}, blue_side={"edge": "north"}, **more)


def decide(battle):
    return Captain().decide(Situation.of(battle))


def turn(battle):
    """Red's orders, up to its `end` or a clash."""
    given = []
    while not battle.question and (order := decide(battle)).verb != "end":
        battle.play(order)
        given.append(order)
        assert len(given) < 40
    assert not overlaps(battle.world)
    return given


def verbs(given, piece="a"):
    return [order.verb for order in given if order.piece == piece and order.verb != "hold"]


def campaign(battle, until, turns):
    """Blue does nothing. Gives red's orders."""
    given = []
    while not until(battle):
        assert battle.winner is None and battle.state()["round"] <= turns
        if battle.to_act == "red":
            given.append(decide(battle))
            battle.play(given[-1])
        else:
            battle.play("pass" if battle.question else "end")
        assert not overlaps(battle.world)
    return given


def strikes(battle):
    return bool(contact.strikers(battle.world, "a", "b"))


def blows(battle, piece="a"):
    events = (event for step in battle.steps for event in step.events)
    return [event for event in events if isinstance(event, Acted) and event.style == "melee" and event.piece == piece]


def gap(battle, one="a", other="b"):
    return block_of(battle.world, one).gap(block_of(battle.world, other)) / INCH


def test_it_squares_up_to_bring_its_whole_front_to_bear():
    battle = table([unit("a", (12, 14), 4, facing=30)], [unit("b", (14, 11), stats=POST)])
    turn(battle)
    assert blocks(battle.world)["a"].heading == 0 and len(blows(battle)[0].stands) == 4


def test_it_widens_its_front_when_more_stands_would_strike():
    battle = table([unit("a", (14, 10), 12, 3)], [unit("b", (14, 10), stats=POST)])
    assert verbs(turn(battle)) == ["files", "attack"] and len(blows(battle)[0].stands) >= 6


def test_it_goes_round_to_wedge_and_does_so_before_its_friend_strikes():
    red = [unit("a", (14, 10), 4), unit("c", (20, 6), 2, 2, FOOT.replace("30", "60"), facing=270)]
    battle = table(red, [unit("b", (14, 10), stats=POST.replace("30", "16"))])
    given = turn(battle)
    assert contact.is_wedged(battle.world, "b")
    assert [order.piece for order in given if order.verb == "attack"] == ["c", "a"]


def test_shooters_come_into_range_and_no_nearer():
    battle = table([unit("a", (14, 24), 4, range=60)], [unit("b", (14, 9), stats=POST)])
    assert verbs(turn(battle))[-1] == "shoot" and gap(battle) > 9


def test_shooters_shoot_and_fall_back_from_a_charge():
    battle = table([unit("a", (14, 14), 4, range=60)], [unit("b", (14, 10))])
    assert verbs(turn(battle)) == ["shoot", "move"] and gap(battle) > 7


@pytest.mark.parametrize(("near", "far"), ["bc", "cb"])
def test_it_picks_the_target_that_is_near_a_morale_save(near, far):
    blue = [unit(near, (9, 8), 16, strength=13), unit(far, (19, 8), 16)]
    assert turn(table([unit("a", (14, 20), 4, range=80)], blue))[0].target == near


def test_it_stops_short_of_a_charge_so_as_to_strike_first_but_does_not_wait_for_ever():
    battle = table([unit("a", (14, 21))], [unit("b", (14, 10))])
    turn(battle)
    assert 7 < gap(battle) < 9
    campaign(battle, strikes, 3)


def test_it_strikes_and_slips_away_with_nimble_escape():
    battle = table([unit("a", (14, 10), 4, stats=NIMBLE.replace("30", "50"))], [unit("b", (14, 10))])
    assert verbs(turn(battle)) == ["attack", "disengage", "move"]
    assert gap(battle) > 7 and not blows(battle, "b")


def test_nimble_shooters_leave_melee_before_they_shoot():
    battle = table([unit("a", (14, 10), 4, stats=NIMBLE, range=80)], [unit("b", (14, 10))])
    assert verbs(turn(battle))[:3] == ["disengage", "move", "shoot"]


def test_it_lays_a_template_on_the_thick_of_the_enemy_and_off_its_friends():
    red = [hero("h", spells=[FIREBALL], attached="a"), unit("a", (14, 22), stats=POST)]
    red.append(unit("c", (8, 12), stats=POST.replace("9", "1")))
    battle = table(red, [unit("b", (8, 12), 4), unit("d", (20, 12), 16)])
    cast = next(order for order in turn(battle) if order.verb == "cast")
    fresh = table(red, [unit("b", (8, 12), 4), unit("d", (20, 12), 16)]).world
    touched = spells.touched(fresh, "h", spells.spell_of(fresh, cast), cast.point)
    assert list(touched) == ["d"] and len(touched["d"]) >= 12


def test_a_hero_goes_to_a_shaken_unit_and_rallies_it():
    battle = table([unit("a", (8, 20)), hero("h", (16, 21))], [unit("b", (14, 4), stats=POST)], dice=(20, 20))
    battle.world.put("a", Nerve(failures=1, since=1))
    assert verbs(turn(battle), "h")[:2] == ["move", "rally"] and battle.world.get("a", Nerve).failures == 0


def test_a_hero_joins_a_unit_that_fights_and_strikes_with_it():
    red = [unit("a", (10, 14)), unit("c", (20, 16), 4, range=80), hero("h", (15, 19))]
    battle = table(red, [unit("b", (10, 10), stats=POST)])
    campaign(battle, lambda battle: blows(battle, "h"), 2)
    assert battle.world.get("h", Attached).unit == "a"


def test_a_hero_leaves_a_routed_unit_that_he_cannot_rally():
    red = [unit("a", (8, 14)), unit("c", (20, 20)), hero("h", attached="a")]
    battle = table(red, [unit("b", (14, 4), stats=POST)], dice=(1,))
    battle.world.put("a", Nerve(failures=2, since=1))
    assert verbs(turn(battle), "h")[:2] == ["rally", "detach"]


@pytest.mark.parametrize(("ours", "theirs", "meets"), [(60, 10, True), (10, 60, False)])
def test_it_seeks_or_shuns_a_clash_by_its_odds(ours, theirs, meets):
    red = [unit("a", (14, 14)), hero("h", attached="a", hp=ours)]
    battle = table(red, [unit("b", (11.4, 10)), unit("c", (16.6, 10)), hero("k", attached="b", hp=theirs)])
    turn(battle)
    assert bool(battle.question) == meets


def test_it_plays_a_clash_out_and_dodges_on_the_way_in():
    red = [unit("a", (14, 13)), hero("h", attached="a")]
    battle, given = table(red, [unit("b", (14, 10)), hero("k", attached="b", hp=50)]), []
    turn(battle)
    while battle.question or is_on(battle.world):
        given.append(decide(battle))
        battle.play(given[-1])
    assert [order.choice for order in given if order.verb == "clash"] == ["play"]
    assert {"bring", "dodge", "attack"} <= {order.verb for order in given}


@pytest.mark.parametrize(("row", "choice"), [(10, "first"), (24, "second")])
def test_it_goes_first_only_when_blows_can_fall(row, choice):
    assert decide(table([unit("a", (14, row))], [unit("b", (14, 5))], first=None)).verb == choice


def test_it_takes_the_ground_and_stays_there():
    goal = {"kind": "hold", "at": [[2, 9], [3, 9]], "points": 3}
    battle = table([unit("a", (16, 24))], [unit("b", (22, 4), stats=POST)], objective=[goal])
    campaign(battle, lambda battle: battle.winner == "red", 5)


def test_a_big_block_takes_a_toehold_on_crowded_ground():
    goal = {"kind": "hold", "at": [[x, y] for x in (6, 7) for y in (5, 6)], "points": 3}
    red = [unit("a", (14, 22), 32, 8)]
    battle = table(red, [unit("b", (14, 13), 36, 12, POST)], objective=[goal])
    campaign(battle, lambda battle: "a" in turns.standing_on(battle.world, map(tuple, goal["at"])), 3)


def test_it_goes_for_the_piece_that_it_must_kill():
    blue = [unit("c", (8, 13), stats=POST), unit("b", (22, 6), 1, 1, "AB +0; AC 2; HD 1; MV 0; ML +0")]
    battle = table([unit("a", (16, 24))], blue, objective=[{"kind": "kill", "side": "red", "piece": "b"}])
    campaign(battle, lambda battle: battle.winner == "red", 4)


def test_it_leaves_by_its_exit():
    goal = {"kind": "exit", "side": "red", "edge": "north", "count": 1}
    battle = table([unit("a", (14, 20), facing=20)], [unit("b", (14, 10), stats=POST)], objective=[goal])
    campaign(battle, lambda battle: battle.winner == "red", 6)
    assert battle.world.get("a", Gone).fate == "exited"


def rampart(side):
    return [wall([[x, 6] for x in range(14) if x != 7], side=side), wall((7, 6), "gate", side, "g")]


def test_it_mans_its_wall_and_stays_on_it():
    goal = {"kind": "survive", "side": "red"}
    battle = table([unit("a", (10, 22))], [unit("b", (14, 8), stats=POST)], structure=rampart("red"), objective=[goal])
    campaign(battle, lambda battle: battle.state()["round"] == 5, 5)
    assert ground.is_aloft(battle.world, "a") and not blows(battle)


@pytest.mark.parametrize("at", [(6, 22), (15, 18), (23, 24)])
def test_it_breaks_a_gate_and_files_through(at):
    red = [unit("a", at, 12, stats=FOOT.replace("+3", "+12"))]
    battle = table(red, [unit("b", (6, 4), stats=POST)], structure=rampart("blue"), house_rules={"gate_hits": 8})
    assert "files" in verbs(campaign(battle, strikes, 14)) and battle.world.has("g", Gone)


@pytest.mark.parametrize("player", ["captain", "recruit"])
@pytest.mark.parametrize("facing", [0, 25, 90])
@pytest.mark.parametrize("ford", [[2], [10, 11]])
def test_units_narrow_and_queue_to_cross_a_ford(ford, facing, player):
    terrain = {"~": [(x, 6) for x in range(14)], "=": [(x, 6) for x in ford]}
    red = [unit("a", (11, 19), 10, 5, facing=facing), unit("c", (19, 20), 10, 5, facing=facing)]
    battle = table(red, [unit("b", (14, 6), stats=POST)], terrain=terrain, rounds=16)
    while battle.winner is None:
        play_on(battle, {"red": player})
        battle.play("pass" if battle.question else "end") if battle.winner is None else None
    assert strikes(battle) and contact.strikers(battle.world, "c", "b")


def test_it_finds_its_way_out_of_a_pocket_and_round_its_friends():
    pocket = [*((x, 7) for x in range(4, 10)), *((x, y) for x in (4, 9) for y in (8, 9))]
    red = [unit("a", (14, 17)), unit("c", (24, 14), 16, 8, POST)]
    campaign(table(red, [unit("b", (14, 6), stats=POST)], terrain={"B": pocket}), strikes, 8)


def test_a_single_stand_does_not_dither():
    red = [unit("a", (14, 15), 1, 1), hero("h", (4, 24))]
    battle = table(red, [unit("b", (14, 6), stats=POST)], terrain={"~": [(x, 6) for x in range(14)]})
    given = campaign(battle, lambda battle: battle.winner == "draw", 6)
    assert len(verbs(given)) <= 2


@pytest.mark.parametrize(
    "path", sorted((Path(__file__).parents[2] / "maps/miniatures").glob("*.toml")), ids=lambda path: path.stem
)
def test_it_fights_a_bundled_scenario_out_and_remembers_nothing(path):
    battle, captain = open_battle(str(path), seed=1), Captain()
    while battle.winner is None:
        order = captain.decide(Situation.of(battle))
        assert len(battle.steps) % 10 or order == decide(battle)
        battle.play(order)
    assert not overlaps(battle.world)
