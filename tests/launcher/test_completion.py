import shutil
import subprocess

import pytest

PACK = '[modes.free-fall]\ntitle = "Free fall"\n'


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("tet", ["plain,tetraworld"]),
        ("play free", ["plain,free-for-all", "plain,free-fall"]),
        ("bench challenge-me", ["plain,challenge-melee"]),
        ("run ten --bot gr", ["plain,greedy"]),
        ("run tetraworld --bot ex", ["plain,explorer"]),
        ("tournament combo gr", ["plain,greedy"]),
        ("perft IO --rotation sr", ["plain,srs", "plain,srs-plus"]),
        ("perft IO --pieces te", ["plain,tetrominoes"]),
        ("--frontend t", ["plain,tui"]),
        ("play teams -o wi", ["plain,width="]),
        ("play teams -o rotation=s", ["plain,rotation=srs", "plain,rotation=srs-plus"]),
        ("tetraworld -o le", ["plain,level="]),
        ("play nonsense -o wi", []),
        ("plugins disable f", ["plain,fall"]),
        ("replay x", ["file,x"]),
    ],
)
def test_what_a_shell_is_offered(cli, capsys, monkeypatch, drop_in, typed, offered):
    drop_in("fall.toml", PACK)
    monkeypatch.setenv("_TETRARIUM_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"tetrarium {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    with pytest.raises(SystemExit):
        cli()
    assert capsys.readouterr().out.split() == offered


@pytest.mark.skipif(not shutil.which("bash"), reason="it needs bash")
def test_bash_takes_the_script(process):
    script = process("completion", "bash").out
    done = subprocess.run(
        ["bash", "-c", f"{script}\ncomplete -p tetrarium"], capture_output=True, text=True, check=True
    )
    assert "_tetrarium_completion" in done.stdout
