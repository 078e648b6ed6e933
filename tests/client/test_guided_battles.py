import random

import pytest

from game.ai.levels import play_on
from game.ai.player import Situation
from game.ai.random_player import RandomPlayer
from game.api import open_record
from game.client.learning import guided
from game.client.learning.course import Course
from game.client.scenes import routes
from game.client.scenes.markings import covered
from game.files import lessons, library
from game.files.records import load_record

BOOKS = "battalion", "platoon", "mass", "miniatures"


def wait_for_the_coach(hands):
    scene = hands.scene
    while not (scene.tutor.coach.cue or scene.battle.winner):
        scene.director.skip()
        hands.frames(1, 0.1)
    scene.director.skip()
    hands.frames(2, 0.1)


def where(hands):
    """The pixel that the coach's arrow is over."""
    hands.scene.camera.update(10)
    return tuple(map(round, hands.scene.camera.on_screen(hands.scene.tutor.coach.meant[0])))


def obey(hands):
    """Does what the coach says, at what it points to."""
    scene, coach = hands.scene, hands.scene.tutor.coach
    lesson = coach.cue.lesson
    if button := coach.button:
        centre = tuple(round(axis * hands.app.hud.scale) for axis in button.center)
        hands.app.now += 1  # a skip guards the same key for a moment
        hands.drag(centre, centre)
        if scene.dialog:
            hands.key("return")
    elif lesson.look_up:
        hands.point(where(hands))
        hands.key("f1")
        assert scene.tutor.reader.passage
        hands.key("escape")
    elif lesson.aim and coach.cue.piece in scene.selection:
        hands.point(where(hands))
        hands.frames(3, 0.5)
    elif coach.cue.order or lesson.select:
        hands.drag(where(hands), where(hands))
    else:
        hands.key("return")


def follow(hands, watch=lambda coach: None):
    """Gives the titles of all that was said."""
    coach, said = hands.scene.tutor.coach, []
    for _ in range(150):
        wait_for_the_coach(hands)
        if hands.scene.battle.winner:
            return said
        said.append(coach.cue.lesson.title)
        assert not coach.course.strayed, said
        watch(coach)
        obey(hands)
    pytest.fail(f"stuck at {said[-3:]}")


@pytest.mark.parametrize("book", BOOKS)
def test_doing_what_the_coach_points_at_teaches_every_lesson_and_wins(hands, book):
    guided.begin(hands.app, book)
    hands.frames(2)
    said = follow(hands)
    taught = [
        each for each in lessons.syllabus(book).lesson if not (each.question or each.again or each.order == "end")
    ]
    assert [each.title for each in taught if each.title not in said] == []
    assert hands.scene.battle.winner == "blue"
    hands.until(lambda: hands.app.messages)
    assert hands.app.messages[0][0] == "The end of the lesson"


@pytest.mark.parametrize("book", BOOKS)
def test_the_coach_has_something_legal_to_say_whatever_the_player_and_the_dice_do(book):
    for seed in 11, 12:
        battle, whims = lessons.new_record(book, seed).battle, random.Random(seed)
        course = Course(battle)
        for _ in range(400):
            play_on(battle, {"red": "recruit"})
            if battle.winner:
                break
            course.update()
            assert "<" not in course.words(course.cue)
            if battle.question or whims.random() < 0.3:
                battle.play(RandomPlayer().decide(Situation.of(battle)))
            elif course.cue.order:
                battle.play(course.cue.order)
            else:
                course.move_on()
        assert battle.winner


def test_another_order_is_noticed_and_undoing_it_brings_the_lesson_back(hands):
    guided.begin(hands.app, "battalion")
    coach = hands.scene.tutor.coach
    wait_for_the_coach(hands)
    while coach.cue.lesson.title != "Move":
        obey(hands)
    hands.click((6, 4))
    wait_for_the_coach(hands)
    assert coach.speech.title == "Look up a rule" and "Z would take it back" in coach.speech.aside
    hands.key("z")
    wait_for_the_coach(hands)
    assert (coach.speech.title, coach.speech.aside) == ("Move", "")
    hands.key("f8")
    assert coach.speech.title == "Look up a rule"
    hands.press("Stop coaching")
    assert hands.app.hud.area_of("coach") is None


def test_a_saved_guided_battle_is_taken_up_with_its_coach(hands):
    guided.begin(hands.app, "battalion")
    hands.scene.battle.play("guard move 7,5")
    routes.to_battle(hands.app, load_record(library.own_records()[0]))
    wait_for_the_coach(hands)
    coach, said = hands.scene.tutor.coach, []
    while coach.cue.lesson.title != "Bring up the spears":
        said.append(coach.cue.lesson.title)
        hands.key("f8")
    assert said and "Move" not in said


def test_it_is_offered_once_and_leads_back_to_the_battle_that_was_begun(hands):
    hands.app.settings.offer_guides = True
    routes.to_battle(hands.app, first := open_record("beacon-hill"))
    hands.frames()
    hands.press("Guided battle")
    assert hands.scene.tutor.coach
    hands.key("escape")
    hands.press("Back to my battle")
    assert hands.scene.record is first and not hands.scene.dialog and hands.app.origin is None

    routes.to_battle(hands.app, open_record("guards-and-goblins"))
    hands.frames()
    hands.press("No, thanks")
    routes.to_battle(hands.app, open_record("guards-and-goblins"))
    hands.frames()
    assert not hands.scene.dialog
    hands.key("f1")
    hands.press("Guided battle")
    assert hands.scene.record.header.name == "The Toll Bar"


def test_it_is_taken_from_the_battles_page(hands):
    routes.to_title(hands.app)
    hands.frames()
    hands.press("Battles")
    hands.press("Guided battle")
    assert hands.scene.tutor.coach and hands.scene.rules.name == "battalion"


def reach(hands, book, title):
    guided.begin(hands.app, book)
    coach = hands.scene.tutor.coach
    wait_for_the_coach(hands)
    while coach.cue.lesson.title != title:
        obey(hands)
        wait_for_the_coach(hands)
    return coach


def test_with_the_wrong_action_in_hand_the_coach_says_so(hands):
    coach = reach(hands, "mass", "Move")
    hands.key("1")
    assert coach.speech.aside == "First press Esc, or right-click, to put down Fireball."
    hands.key("escape")
    assert not coach.speech.aside


def test_no_piece_is_left_under_the_coach(hands):
    reach(hands, "miniatures", "Welcome")
    hands.scene.camera.update(10)
    assert not list(covered(hands.scene.stage, tuple(hands.app.hud.area_of("coach")), hands.app.hud.scale))


def test_a_march_to_the_right_hex_that_faces_the_wrong_way_is_noticed():
    for way, strayed in ("nw", False), ("ne", True):
        course = Course(battle := lessons.new_record("platoon").battle)
        course.update()
        while course.cue.lesson.title != "Ride for the flank":
            course.move_on()
        battle.play(f"lances march 15,8 {way}")
        course.update()
        assert course.strayed == strayed


def test_a_resumed_battle_does_not_explain_old_events_again():
    battle = lessons.new_record("mass").battle
    battle.play("wizard hold", "scouts attack gorefang")
    assert not Course(battle).passed
    battle.play("scouts hold")
    assert [each.title for each in Course(battle).passed] == ["Even a miss kills"]
