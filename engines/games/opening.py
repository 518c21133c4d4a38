"""A game's way through its opening rule."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from engines.errors import GameOptionError, IllegalMoveError, quote
from engines.games.notation import PASS
from engines.games.position import Position
from engines.games.registry import GAMES, history
from engines.games.steps import Action, Choice, Step

FREE = "free"
FREE_SUMMARY = "No restriction, which favours whoever starts."


@dataclass(frozen=True)
class Opening:
    """Decisions place no stone, so they lie beside the moves: the rule says where each belongs."""

    rule: str = FREE
    decisions: tuple[Action, ...] = ()
    """These are the choices made and the moves offered, in order."""
    dealt: int = 0
    """This many of the first moves were dealt, and so were nobody's."""

    @property
    def is_swapped(self) -> bool:
        """Return whether the player who began as the first side is now the second."""
        return self.decisions.count(Choice.SWAP) % 2 == 1

    def step(self, position: Position) -> Step:
        """Return what must be done next."""
        waiting = (step for step, action in self._walk(position) if action is None)
        return next(waiting, None) or Step(position.turn)

    def is_over(self, position: Position) -> bool:
        return not self.step(position).instruction

    def neutral_plies(self, position: Position) -> int:
        """Return how many moves were dealt, or laid by the rule's steps."""
        laid = sum(step.places_stone for step, action in self._walk(position) if action is not None)
        return max(laid, self.dealt)

    def up_to(self, position: Position) -> Self:
        """Return the opening without the decisions that follow a position's next move."""
        made = [action for step, action in self._walk(position) if not step.places_stone]
        return replace(self, decisions=self.decisions[: len(made)])

    def check(self, position: Position, action: Action) -> None:
        """Raise an error that says why, unless the action can be taken now."""
        step = self.step(position)
        if action == PASS and step.instruction:
            raise IllegalMoveError("there is no pass in the opening")
        if not (isinstance(action, Choice) or step.choices):
            position.play(action)
        step.check(action)

    def fitted_to(self, position: Position) -> Self:
        """Check it against a game. Where play went on without a choice, the first was made."""
        rules = GAMES[position.game].opening_rules
        if self.rule == FREE:
            return type(self)()
        if self.rule not in rules:
            raise GameOptionError(
                f"{position.game} has no opening rule {quote(self.rule)}: "
                f"choose from {', '.join((FREE, *rules))}"
            )
        if objection := rules[self.rule].objection(position):
            raise GameOptionError(f"the opening rule {self.rule} {objection}")
        opening, decisions = replace(self, decisions=()), list(self.decisions)
        for ply, earlier in enumerate(history(position)):
            move = position.moves[ply] if ply < len(position.moves) else None
            while not opening.step(earlier).places_stone and (decisions or move is not None):
                usual = next(iter(opening.step(earlier).choices), Choice.KEEP)
                decision = decisions.pop(0) if decisions else usual
                opening.check(earlier, decision)
                opening = replace(opening, decisions=(*opening.decisions, decision))
            if move is None or opening.is_over(earlier):
                break
            opening.check(earlier, move)
        return opening

    def _walk(self, position: Position) -> Iterator[tuple[Step, Action | None]]:
        """Yield each step with the action that answered it, up to the first that none has."""
        rule = GAMES[position.game].opening_rules.get(self.rule)
        if rule is None or rule.procedure is None:
            return
        procedure, moves, decisions = (
            rule.procedure(position),
            iter(position.moves),
            iter(self.decisions),
        )
        step = next(procedure)
        while (action := next(moves if step.places_stone else decisions, None)) is not None:
            yield step, action
            try:
                step = procedure.send(action)
            except StopIteration:
                return
        yield step, None
