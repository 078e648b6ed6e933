from game.engine.state import Position, Strength
from game.engine.world import World, derived


def test_a_fork_and_its_parent_do_not_see_each_others_writes():
    world = World()
    world.put("a", Position((1, 1)))
    fork = world.fork()
    world.put("a", Position((2, 2)))
    fork.put("b", Position((3, 3)))
    assert world.each(Position) == [("a", Position((2, 2)))]
    assert fork.each(Position) == [("a", Position((1, 1))), ("b", Position((3, 3)))]


def test_the_journal_takes_the_world_back_and_leaves_out_what_ended_as_it_began():
    world = World()
    world.put("a", Strength(3, 3, 10))
    world.put("b", Strength(5, 5, 10))
    before, mark = world.fork(), world.mark()
    world.update("a", Strength, now=1)
    world.update("a", Strength, now=3)
    world.destroy("b")
    world.put("c", Position((0, 0)))
    assert world.written(mark).entities() == {"b", "c"}
    world.apply(world.undoing(mark))
    assert world == before


def test_a_derived_value_is_kept_until_its_table_changes():
    calls = []

    @derived(Position)
    def count(world):
        calls.append(1)
        return len(world.table(Position))

    world = World()
    world.put("a", Position((0, 0)))
    assert count(world) == 1
    world.put("a", Strength(1, 1, 1))
    assert (count(world.fork()), len(calls)) == (1, 1)
    world.put("b", Position((0, 1)))
    assert count(world) == 2
