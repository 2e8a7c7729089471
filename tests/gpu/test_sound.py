import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from support.shell import Player
from tetrarium.views.screen import Play
from tetrarium.views.sounds import Cue, Sound
from tetrarium_gpu.music import music
from tetrarium_gpu.synthesis import sound_of
from tetrarium_gpu.voices import RATE
from tetrarium_shell.look.cues import Tune


def pitch(samples):
    wave = np.frombuffer(samples, "<i2")
    return np.abs(np.fft.rfft(wave)).argmax() * RATE / len(wave)


def test_the_pitch_of_a_clear_climbs_with_the_combo():
    pitches = [pitch(sound_of(Cue(Sound.CLEAR, step))) for step in range(16)]
    assert pitches == sorted(set(pitches))
    assert (round(pitches[0]), round(pitches[15])) == (220, 1760)


def test_every_sound_is_its_own_is_audible_and_ends_without_a_click():
    sounds = {sound_of(Cue(sound)) for sound in Sound}
    assert len(sounds) == len(Sound)
    for samples in sounds:
        assert 50 < pitch(samples) < 2000
        assert abs(int(np.frombuffer(samples, "<i2")[-1])) < 200


@pytest.mark.parametrize("tune", Tune)
def test_music_loops_without_a_click_or_a_silence(tune):
    wave = np.frombuffer(music(tune), "<i2").astype(int)
    assert abs(wave[0] - wave[-1]) < np.abs(np.diff(wave)).max() / 2
    assert min(np.abs(second).max() for second in np.array_split(wave, len(wave) // RATE)) > 2000


def heard(queue):
    sounds = [cue.sound for cue in queue]
    queue.clear()
    return sounds


def test_a_round_is_heard_from_its_countdown_to_its_end():
    player = Player(Play("practice", seed=2))
    context = player.shell.context
    assert context.tune is Tune.ROUND
    player.wait(1800)
    player.keys("left")
    player.keys("x")
    assert heard(context.clicks) == [
        *[Sound.COUNT] * 3,
        Sound.GO,
        Sound.SHIFT,
        Sound.TURN,
    ]
    sounds = []
    while Sound.LOSS not in sounds:
        player.keys("space")
        sounds += heard(context.cues)
    assert (sounds[0], sounds.count(Sound.DANGER)) == (Sound.DROP, 1)


def test_tetraworlds_turns_are_heard():
    player = Player(Play("tetraworld", seed=1))
    context = player.shell.context
    player.type("kkk")
    assert (heard(context.cues), context.tune) == ([Sound.STEP, Sound.STEP, Sound.GOLD], Tune.DEPTHS)
    player.type("nnnllljiiijjo")
    context.cues.clear()
    player.keys("enter")
    player.type(">")
    assert heard(context.cues) == [Sound.LEVER, Sound.PORTAL]


def test_the_speaker_plays_cues_and_changes_tune_on_a_device_and_is_silent_with_none(display):
    program = """
import time, pyglet
pyglet.options.audio = ("silent",)
from support.shell import Player
from tetrarium_gpu.speaker import Speaker
from tetrarium.views.sounds import Cue, Sound
from tetrarium_shell.look.cues import Tune
context, speaker = Player().shell.context, Speaker()
context.cues.append(Cue(Sound.WIN))
speaker.play(context)
print(len(context.cues), len(speaker._sources))
speaker._working = True  # the silent driver stands in for a device
for context.tune in (Tune.MENU, Tune.ROUND):
    context.cues.append(Cue(Sound.WIN))
    while speaker._working and context.tune not in speaker._players:
        speaker.play(context)
        time.sleep(0.01)
print(len(speaker._sources), [(player.playing, player.volume) for player in speaker._players.values()])
"""
    environment = os.environ | {"DISPLAY": display, "PYTHONPATH": str(Path(__file__).parents[1])}
    done = subprocess.run(
        [sys.executable, "-c", program], env=environment, capture_output=True, text=True, check=False
    )
    assert (done.stdout, done.stderr) == ("0 0\n1 [(False, 0.2), (True, 0.2)]\n", "")
