"""The voxel widget, Tetraworld's solid view and its map of rooms."""

import math
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.drawn_levels import explore
from support.shell import Player
from tetrarium import Marker, Model, Page, Play, Tone, Voxel, Voxels, plain_text
from tetrarium.roguelike.rooms import rooms_of
from tetrarium.views.slices import Slices
from tetrarium.views.trees import Tree
from tetrarium_gpu.viewport import Viewport
from tetrarium_gpu.voxels.instances import instances_of
from tetrarium_shell.games.roguelike.dashboard import _in_depth
from tetrarium_shell.layout.page import lay_out_page
from tetrarium_shell.layout.perspective import Lens, seen
from tetrarium_shell.layout.tags import tags_of
from tetrarium_shell.look.theme import CLASSIC
from tetrarium_tetraworld.tutorial import first_steps, first_steps_and_danger
from tetrarium_tui.inks import Look
from tetrarium_tui.stage import Stage

BLOCK = Voxel(Tone.GOOD)
Y, WIDTH, PANE = 1, 3, 11


def numbers(instances):
    return np.frombuffer(instances, np.float32).reshape(-1, 16)


def in_the_window(seed=1, mode="tetraworld", **options):
    player = Player(Play(mode, options, seed))
    player.stage.room = Viewport(1280, 720).room
    player.wait(0)
    return player


def run_of(player):
    return player.shell.context.scenes[-1].run


def place_of(player):
    known = run_of(player).view()
    return known.level.point(known.cell)


def view_of(player):
    return player.widgets(Voxels)[0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (((2, 2), bytes(4), []), "3 or 4 sides"),
        (((1, 1, 2), bytes(3), []), "a byte for each of 2"),
        (((1, 1, 1), b"\2", [BLOCK]), "kind 2"),
        (((1, 1, 1), b"\0", [], [Marker((0, 0, 1), BLOCK)]), "not a cell"),
    ],
)
def test_ill_formed_voxels_say_why(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Voxels(*arguments)


@st.composite
def any_voxels(draw):
    size = tuple(draw(st.lists(st.sampled_from([1, 2, 3, 12]), min_size=3, max_size=4)))
    random, cell = draw(st.randoms(use_true_random=True)), st.tuples(*(st.integers(0, n - 1) for n in size))
    kinds = [BLOCK, Voxel("#123456", draw(st.sampled_from(Model)))]
    marks = st.builds(Marker, cell, st.sampled_from(kinds), st.sampled_from(["", "名前"]))
    cells = bytes(random.choices(range(3), k=math.prod(size)))
    light = random.randbytes(len(cells)) * draw(st.booleans())
    return Voxels(
        size,
        cells,
        kinds,
        draw(st.lists(marks, max_size=3)),
        light,
        draw(st.none() | cell),
        draw(st.booleans()),
    )


@settings(max_examples=40, deadline=None)
@given(any_voxels())
def test_any_voxels_can_be_shown_everywhere(voxels):
    stage = Stage(80, 24, Look())
    assert stage.show(lay_out_page(Page((voxels,)), stage.room))
    plain_text(voxels)
    lens = Lens(seen(voxels), 800, 450)
    assert all((numbers(rows)[:, PANE] < len(lens.panes)).all() for rows in instances_of(lens, CLASSIC))


def test_the_window_opens_solid_and_one_key_gives_slices_and_is_remembered():
    player = in_the_window()
    assert player.widgets(Voxels)
    player.type("g")
    assert player.widgets(Slices)
    player.type("q")
    assert in_the_window(None).widgets(Slices)


def test_a_turn_is_smooth_delays_no_key_and_then_rests():
    player = in_the_window()
    player.type("kkknnnw")
    player.wait(250)
    assert 0 < view_of(player).turn < 1
    widths = numbers(instances_of(Lens(view_of(player), 800, 300), CLASSIC).blocks)[:, WIDTH]
    assert widths.min() < 1 < widths.max()
    player.keys("right")
    assert place_of(player) == (5, 2, 4, 4)
    player.wait(1000)
    assert (view_of(player).turn, player.frame.animated, player.frame.wake) == (1, False, None)


def test_a_drag_orbits_without_clicking_and_arrows_follow_the_view():
    player = in_the_window()
    player.shell.press(70, 10, 0)
    player.shell.point(25, 10)
    player.shell.release(25, 10)
    player.wait(500)
    assert (place_of(player), view_of(player).keys[7]) == ((5, 1, 1, 1), "k ←")
    player.keys("left")
    assert place_of(player) == (5, 1, 1, 2)


def test_a_stick_orbits_a_plugins_game_until_it_is_let_go():
    player = in_the_window(mode="hyperwell")
    player.wait(3000)
    before = view_of(player).orbit
    assert player.shell.lean(1, 0)
    player.wait(0)
    player.wait(100)
    player.shell.lean(0.05, 0)
    moved = view_of(player).orbit
    player.wait(500)
    assert before != moved == view_of(player).orbit


def test_a_click_on_gold_goes_there():
    player = in_the_window()
    rect, voxels, *_ = player.frame.placed[0]
    lens = Lens(voxels, rect.width / 2, rect.height)
    x, y = lens.project(
        lens.panes[0], lens.place_of(next(m.cell for m in voxels.marks if m.label == "gold"))[0]
    )
    player.shell.press(rect.x + 2 * x, rect.y + y, 0)
    player.shell.release(rect.x + 2 * x, rect.y + y)
    player.wait(2000)
    assert place_of(player) == (5, 1, 1, 4)


def test_a_click_on_the_tag_of_a_door_in_another_slice_goes_there():
    player = in_the_window(11, level=2)
    rect, voxels, *_ = player.frame.placed[0]
    (tag,) = tags_of(Lens(voxels, rect.width / 2, rect.height), 1)
    assert (tag.words, tag.keys) == ("door · 2 kata", "l")
    player.shell.point(rect.x + 2 * tag.area[0] + 1, rect.y + tag.area[1] + 0.1, click=True)
    player.wait(2000)
    assert place_of(player) == tuple(map(sum, zip(tag.mark.cell, voxels.origin, strict=True)))


def test_a_creature_in_another_slice_is_a_named_ghost():
    player = in_the_window(level=2)
    player.type("e")
    player.wait(30_000)
    voxels = view_of(player)
    (cone,) = (mark for mark in voxels.marks if mark.label == "cone")
    assert cone.cell[1] == voxels.focus[1] - 4
    assert len(instances_of(Lens(voxels, 800, 300), CLASSIC).elsewhere)


def test_a_ceiling_is_cut_away():
    layers = b"\1" * 9, b"\1\1\1\1\0\1\1\1\1", b"\1" * 9
    room = Voxels((3, 3, 3), b"".join(layers), [BLOCK], focus=(1, 1, 1))
    assert set(numbers(instances_of(Lens(seen(room), 400, 400), CLASSIC).blocks)[:, Y]) == {0, -1}


def test_the_tutorial_speaks_of_what_the_solid_view_shows():
    for advice in (*first_steps().advice.values(), *first_steps_and_danger().advice.values()):
        assert not re.search(r"[Ss]lice|&|\(.\)|blank", _in_depth(advice))


def test_the_map_finds_the_rooms_that_were_built_and_travels_to_an_unexplored_one():
    player = Player(Play("tetraworld", {"level": 3, "creatures": "off"}, 2))
    explore(run_of(player), "explorer", 60)
    entered = [room for room in rooms_of(run_of(player).view()) if room.entered]
    level = run_of(player).world.level
    for room in entered:  # no wall of the real level runs through one
        sides = zip(*map(level.point, room.cells.tolist()), strict=True)
        assert not (level.tiles[tuple(slice(min(side), max(side) + 1) for side in sides)] == 2).any()
    player.type("r")
    assert f"{len(entered)} rooms entered" in player.words
    player.type(" ")
    (tree,) = player.widgets(Tree)
    assert tree.branches[tree.selected].label.startswith("?")
    player.keys("enter")
    player.wait(30_000)
    player.type("r")
    assert f"{len(entered) + 1} rooms entered" in player.words


def test_a_floors_glyph_stays_with_its_cell():
    player = Player(Play("tetraworld", seed=1))
    player.type("kkknnnl")
    player.wait(500)

    def beside_the_player():
        (line,) = (line for line in player.text.split("\n")[2:18] if "&" in line)
        return line[line.index("&") - 16], line[line.index("&") + 16]

    ahead = beside_the_player()[1]
    player.type("ll")
    player.wait(500)
    assert beside_the_player()[0] == ahead
