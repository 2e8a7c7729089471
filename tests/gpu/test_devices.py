"""Gamepads, clocks and the systems that cannot be had here, with stand-ins for what is outside pyglet."""

import ctypes
import os
import subprocess
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from tetrarium.views.frames import KeyEvent, now
from tetrarium.views.strokes import Stroke
from tetrarium_gpu.gamepads import Gamepads
from tetrarium_gpu.keyboard import EventClock, with_their_text


@pytest.fixture(autouse=True)
def pyglet(monkeypatch):
    import pyglet

    monkeypatch.setattr(pyglet.options, "shadow_window", False)  # or importing its keys needs a display
    return pyglet


@pytest.fixture
def pads(pyglet):
    class Dispatcher(pyglet.event.EventDispatcher):
        """A controller of one model, or their manager."""

        event_types = (
            "on_connect",
            "on_disconnect",
            "on_button_press",
            "on_button_release",
            "on_dpad_motion",
            "on_stick_motion",
        )
        device = SimpleNamespace(is_open=False)
        get_controllers = open = close = list

    def plug(**traits):
        controller = Dispatcher()
        vars(controller).update(traits)
        manager.dispatch_event("on_connect", controller)
        return controller

    manager, heard = Dispatcher(), []
    gamepads = Gamepads(lambda event: heard.append(event.stroke + event.key), lambda: manager)
    return SimpleNamespace(plug=plug, manager=manager, heard=heard, gamepads=gamepads)


def press(controller):
    controller.dispatch_event("on_button_press", controller, "a")


def test_twin_pads_are_two_players_and_one_that_goes_lets_go_and_frees_its_number(pads):
    first, second = pads.plug(), pads.plug()
    first.dispatch_event("on_dpad_motion", first, SimpleNamespace(x=-1, y=0))
    press(second)
    pads.manager.dispatch_event("on_disconnect", first)
    pads.manager.dispatch_event("on_connect", first)
    press(first)
    assert pads.heard == ["+pad_left", "+pad2_a", "-pad_left", "+pad_a"]


def test_a_pad_that_will_not_open_is_passed_over(pads):
    press(pads.plug(open=MagicMock(side_effect=Exception("Permission denied"))))
    press(pads.plug())
    assert pads.heard == ["+pad_a"]


def test_pads_do_nothing_without_the_focus(pads):
    pads.gamepads.listening = False
    press(pads.plug())
    assert pads.heard == []


@pytest.mark.parametrize("offset", [0, 123_456_789, -50_000, 2**32 - 1_000_010])
def test_an_event_that_was_handled_late_keeps_its_time(offset):
    clock = EventClock()
    times = [(1_000_000, 1_000_000), (1_000_100, 1_000_400), (1_000_390, 1_000_400), (1_000_500, 1_000_500)]
    assert [clock.time_of((moved + offset) % 2**32, seen) for moved, seen in times] == [t for t, _ in times]


@pytest.mark.parametrize("text_first", [False, True])
def test_a_press_is_joined_to_its_text_and_a_repeat_stays_apart(text_first):
    def text(typed):
        return KeyEvent("", Stroke.TAP, 0, typed)

    events = [KeyEvent("i", Stroke.PRESS, 0), text("ш")][:: -1 if text_first else 1]
    joined = with_their_text([*events, text("ш"), text("\ud83d"), text("\ude00")], text_first)
    assert [(event.key, event.text) for event in joined] == [("i", "ш"), ("", "ш"), ("", "😀")]


def test_windows_names_keys_by_scancode_under_an_input_method_or_any_layout(monkeypatch):
    from pyglet.window import key

    from tetrarium_gpu.systems.windows import Windows

    libraries = MagicMock(**{"user32.GetMessageTime": now})
    monkeypatch.setattr(ctypes, "windll", libraries, raising=False)

    def as_pyglet_does(message, symbol, details):
        event = system.key_event(symbol, Stroke.PRESS, 0)
        return event and event.key

    window = SimpleNamespace(_hwnd=1, _event_handlers=dict.fromkeys(range(0x100, 0x106), as_pyglet_does))
    system, process_key = Windows(window), key.user_key(0xE5)
    messages = (
        (process_key, 44),
        (key.user_key(0xBA), 26),
        (key.LEFT, 75),
        (key.LEFT, 256 + 75),
        (process_key, 28),
    )
    names = [window._event_handlers[0x100](0x100, symbol, scancode << 16) for symbol, scancode in messages]
    assert names == ["z", "left_bracket", "num_4", "left", None]
    for allowed in (False, False, True):
        system.allow_input_method(allowed)
    assert [call.args[2] for call in libraries.imm32.ImmAssociateContextEx.mock_calls] == [0, 0x10]


@pytest.fixture
def mac(pyglet, monkeypatch):
    from tetrarium_gpu.systems import macos

    cocoa, loop = MagicMock(), MagicMock()
    cocoa.ObjCClass().sharedApplication().currentEvent.return_value = None
    monkeypatch.setattr(macos, "import_module", lambda name: cocoa)
    clock = SimpleNamespace(get_sleep_time=lambda idle: 0.2)
    monkeypatch.setattr(
        macos, "pyglet", SimpleNamespace(app=SimpleNamespace(platform_event_loop=loop), clock=clock)
    )
    return SimpleNamespace(system=macos.MacOS(None), cocoa=cocoa, loop=loop)


def test_a_macs_keys(mac):
    from pyglet.window import key

    def pressed(symbol):
        return mac.system.key_event(symbol, Stroke.PRESS, 0)

    assert pressed(None) is None
    assert pressed(key.LOPTION).key == "left_alt"
    assert pressed(key.CAPSLOCK)[:2] == ("caps_lock", Stroke.TAP)
    assert [mac.system.drops_releases(pressed(symbol)) for symbol in (key.LCOMMAND, key.A)] == [True, False]


def test_a_mac_rests_between_steps_and_cleans_up_when_cocoa_ends_the_process(mac):
    cleaned = []
    mac.system.prepare_loop(lambda: cleaned.append(True))
    mac.loop.nsapp_step()
    mac.system.wake()
    assert [call.args for call in mac.cocoa.ObjCClass().dateWithTimeIntervalSinceNow_.mock_calls] == [
        (0.2,),
        (0,),
    ]
    mac.cocoa.ObjCSubclass().method().call_args.args[0](None, None)
    assert cleaned == [True]


def test_music_loops_as_one_stream_and_a_sound_starts_at_its_volume(display):
    program = """
import pyglet
pyglet.options.audio = ("silent",)
from tetrarium_gpu.looping import Loop
from tetrarium_gpu.speaker import Speaker
from tetrarium.views.sounds import Cue, Sound
speaker = Speaker()
loop = Loop(speaker._source(b"aabbcc"))
print([loop.get_audio_data(count).data for count in (4, 4, 15)])
pyglet.media.Player.play = lambda player: print(player.volume)
speaker._sound(Cue(Sound.WIN), 0.3)
"""
    done = subprocess.run(
        [sys.executable, "-c", program],
        env=os.environ | {"DISPLAY": display},
        capture_output=True,
        text=True,
        check=False,
    )
    assert (done.stdout, done.stderr) == ("[b'aabb', b'ccaa', b'bbccaabbccaabb']\n0.3\n", "")
