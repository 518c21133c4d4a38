import pytest

from engines import BotFaultError, InputError, Limit, LimitError, make_bot, new_game
from engines.bots import BotSpec, resolve
from engines.bots.settings import settings_file
from processes import write_bot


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


@pytest.mark.parametrize(
    ("options", "limit", "seen"),
    [
        ("nodes=9", Limit(time=50), "50 9 None 50"),
        ("time=60", Limit(time=50, nodes=7, depth=3), "60.0 7 3 60.0"),
        ("depth=2", Limit(nodes=7, depth=3), "None 7 2 None"),
        ("nodes=9", None, "None 9 None None"),
        ("nodes=9", Limit(time=50).under_clock_of(Limit(time_left=5000.5)), "50 9 None 50"),
        ("time=900", Limit(time_left=5000.5), "200.0 None None 900.0"),
    ],
)
def test_a_spec_replaces_only_the_limits_that_it_names(tmp_path, options, limit, seen):
    body = "raise ValueError(f'{limit.time} {limit.nodes} {limit.depth} {limit.time_allowed}')"
    bot = make_bot(f"{write_bot(tmp_path / 'bot.py', body)}:{options}")
    with pytest.raises(BotFaultError, match=f"ValueError: {seen}$"):
        bot.choose(new_game("tictactoe"), limit)


def test_a_spec_keeps_the_other_limits_of_an_engines_settings():
    settings_file().parent.mkdir(parents=True)
    settings_file().write_text("[engines.cat]\nprotocol = 'gomocup'\npath = 'cat'\nnodes = 9")
    assert resolve("cat:time=2").limit == Limit(time=2, nodes=9)


@pytest.mark.parametrize("options", [{"time": -1}, {"time": "1"}, {"depth": 1.5}, {"nodes": 0}])
def test_bad_limits(options):
    with pytest.raises(LimitError):
        Limit(**options)
