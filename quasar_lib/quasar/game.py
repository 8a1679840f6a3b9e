"""The rules of one Quasar machine."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from .._support import arguments
from .._support.frozen import Frozen, frozen

STAY = "stay"
STANDARD_PAYOUTS = {15: 50, 16: 100, 17: 200, 18: 250, 19: 300, 20: 400}
STANDARD_MOVES = {"1-8": range(1, 9), "4-7": range(4, 8)}

MOST_TARGET = 100_000
MOST_CREDITS = 10**12
MOST_MOVES = 100
MOST_FACES = 10_000  # on one die
MOST_LANDINGS = 10_000_000  # scores times different rolls: the solver's work
FEWEST_ROLLS = 5  # a smaller die is as much work as one with this many


@dataclass(frozen=True, repr=False)
class Game(Frozen):
    """Pay the fee and start on a random score. Then add rolls, or stay and take the payout.

    A score above the target is a bust and pays nothing. Each move is a die whose rolls are
    equally likely, so repeat a roll (or a start) to make it more likely.

    A game never changes. Make a changed copy:

    >>> from dataclasses import replace
    >>> game = Game()
    >>> replace(game, payouts=game.payouts | {20: 500}).payout(20)
    500
    """

    payouts: Mapping[int, float] = field(default_factory=STANDARD_PAYOUTS.copy)
    moves: Mapping[str, Sequence[int]] = field(default_factory=STANDARD_MOVES.copy)
    target: int = 20
    fee: float = 200
    starts: Sequence[int] = range(1, 6)

    @property
    def scores(self) -> range:
        """Every score that is not a bust."""
        return range(self.target + 1)

    @property
    def bust(self) -> int:
        """All busts are alike, so this one score stands for them all."""
        return self.target + 1

    @cached_property
    def dice(self) -> Mapping[str, Mapping[int, int]]:
        """For each move, how many faces show each roll.

        >>> Game(moves={"loaded": [1, 6, 6]}).dice
        {'loaded': {1: 1, 6: 2}}
        """
        return frozen({move: dict(Counter(rolls)) for move, rolls in self.moves.items()})

    def payout(self, score: int) -> float:
        """What staying on this score pays. A bust pays nothing."""
        score = arguments.whole("The score", score, 0, 10 * MOST_TARGET)
        return self.payouts.get(score, 0)

    def __repr__(self) -> str:
        """The line of Python that makes this game."""
        moves = ", ".join(f"{move!r}: {_as_code(rolls)}" for move, rolls in self.moves.items())
        return (
            f"Game(payouts={self.payouts}, moves={{{moves}}}, "
            f"target={self.target}, fee={self.fee}, starts={_as_code(self.starts)})"
        )

    # That is the whole game. The rest of this file checks what a new Game is given.

    def __post_init__(self) -> None:
        """Keep checked copies of the arguments, which the caller's later edits cannot reach."""
        target = arguments.whole("The target", self.target, 1, MOST_TARGET)
        self._keep(  # how a frozen dataclass sets its own fields: see Frozen
            target=target,
            payouts=_checked_payouts(self.payouts, target),
            moves=_checked_moves(self.moves),
            fee=arguments.number("The fee", self.fee, 0, MOST_CREDITS),
            starts=_checked_die(self.starts, "The list of starts", "A start", 0, target),
        )
        different_rolls = sum(max(len(die), FEWEST_ROLLS) for die in self.dice.values())
        if target * different_rolls > MOST_LANDINGS:
            raise ValueError(
                f"A target of {target:,} allows {MOST_LANDINGS // target:,} different rolls on "
                f"the dice, and these count as {different_rolls:,}."
            )


def _checked_payouts(payouts: Mapping[int, float], target: int) -> dict[int, float]:
    if not isinstance(payouts, Mapping):
        raise TypeError("payouts must map scores to credits, such as {19: 300, 20: 400}.")
    checked = {}
    for score, payout in payouts.items():
        score = arguments.whole(f"With a target of {target}, a paying score", score, 0, target)
        payout = arguments.number(f"The payout for {score}", payout, -MOST_CREDITS, MOST_CREDITS)
        checked[score] = payout
    return dict(sorted(checked.items()))


def _checked_moves(moves: Mapping[str, Sequence[int]]) -> dict[str, tuple[int, ...]]:
    if not isinstance(moves, Mapping) or not all(isinstance(move, str) for move in moves):
        raise TypeError('moves must map names to rolls, such as {"1-8": range(1, 9)}.')
    if not 1 <= len(moves) <= MOST_MOVES:
        raise ValueError(f"A game needs from 1 to {MOST_MOVES} moves, not {len(moves)}.")
    if STAY in moves:
        raise ValueError('"stay" means cashing out. Give the move another name.')
    checked = {}
    for move, rolls in moves.items():
        name = f"the move {move!r}"
        # The lowest roll is 1. A 0 would let a score depend on itself, and a game go on forever.
        checked[move] = _checked_die(
            rolls, f"The die for {name}", f"A roll of {name}", 1, MOST_TARGET + 1
        )
    return checked


def _checked_die(
    faces: Sequence[int], die_name: str, face_name: str, low: int, high: int
) -> tuple[int, ...]:
    """The faces, in order. The two names are for error messages."""
    faces = arguments.several(die_name, faces, MOST_FACES)
    if not faces:
        raise ValueError(f"{die_name} is empty: give it at least one number.")
    return tuple(sorted(arguments.whole(face_name, face, low, high) for face in faces))


def _as_code(faces: Sequence[int]) -> str:
    """A die as one would type it: range(1, 9) for a run of numbers, and otherwise a list."""
    run = range(faces[0], faces[0] + len(faces))
    if len(faces) > 2 and list(faces) == list(run):
        return repr(run)
    return repr(list(faces))


HIGH_STAKES = Game()
LOW_STAKES = Game({score: payout / 10 for score, payout in STANDARD_PAYOUTS.items()}, fee=20)
