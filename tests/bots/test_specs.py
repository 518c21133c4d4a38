import pytest

from engines import InputError, Limit, LimitError, make_bot, new_game
from engines.bots import BotSpec


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("x", {}),
        (" x: a = 1 , b=two ", {"a": "1", "b": "two"}),
        ('x:path="./my engine, v2",b=2', {"path": "./my engine, v2", "b": "2"}),
        ("x:path='a \"b c\"'", {"path": 'a "b c"'}),
        (r"x:path=C:\engines\x.exe", {"path": r"C:\engines\x.exe"}),
    ],
)
def test_specs_are_read_and_written(text, options):
    spec = BotSpec.parse(text)
    assert spec == BotSpec("x", options) == BotSpec.parse(str(spec))


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("", "no name"),
        ("deepblue", "unknown bot 'deepblue'"),
        ("mcts:speed=1", "no option 'speed'"),
        ("mcts:nodes", "write key=value"),
        ("mcts:nodes=many", "nodes must be a whole number, not 'many'"),
        ("mcts:nodes=0", "from 1 up"),
        ("mcts:time=nan", "zero or more seconds"),
        ("mcts:exploration=-1", "from 0 up"),
        ("mcts:nodes=1,nodes=2", "twice"),
    ],
)
def test_bad_specs_name_the_cause(spec, cause):
    with pytest.raises(InputError, match=cause):
        make_bot(spec)


def test_a_limit_in_the_spec_replaces_the_callers_whole():
    assert make_bot("minimax:depth=2").choose(new_game("ultimate"), Limit(nodes=5)).depth == 2


@pytest.mark.parametrize("options", [{"time": -1}, {"time": "1"}, {"depth": 1.5}, {"nodes": 0}])
def test_bad_limits(options):
    with pytest.raises(LimitError):
        Limit(**options)
