from commands import json_of, output_of


def test_tictactoe_shows_the_saving_from_pruning_and_from_the_cutoff():
    rows = {row["bot"]: row for row in json_of("compare tictactoe")}
    assert list(rows) == ["minimax", "alphabeta", "cutoff", "mcts", "master"]
    assert (
        rows["minimax"]["nodes"]
        == 549_946
        > 10 * rows["alphabeta"]["nodes"]
        > 1000 * rows["cutoff"]["nodes"]
    )
    assert sum(move["nodes"] for move in rows["minimax"]["candidates"]) == 549_945
    assert all(move["cutoffs"] for move in rows["alphabeta"]["candidates"])


def test_minimax_and_alphabeta_are_compared_at_equal_depth():
    full, pruned, *_ = json_of("compare ultimate --moves e5 --nodes 20000")
    assert (full["depth"], full["score"]) == (pruned["depth"], pruned["score"])
    assert pruned["nodes"] < full["nodes"] <= 20_000


def test_the_table_opens_move_by_move():
    assert "Cut-offs" in output_of("compare tictactoe --moves b2 --by-move")


def test_a_limit_that_holds_minimax_to_one_ply_is_explained():
    command = "compare gomoku --moves h8 --nodes 10000"
    reaches = [row["reach"] for row in json_of(command)[:3]]
    assert 1 == reaches[0] < reaches[1] <= reaches[2]
    text = output_of(command)
    assert "nothing to prune" in text
    assert "within the limit: minimax {}, alphabeta {}, cutoff {}.".format(*reaches) in text
