"""The benchmark's duel, solved by Icepool: `ride` at Poor risk, Great against Good, both cashing at +3.

Prints the seconds that solving took, then the first fighter's chance of winning.
"""

import time
from typing import Any

import icepool  # type: ignore[import-untyped]

# The riding bonus, then the Scratch, Hurt and Very Hurt boxes ticked.
Fighter = tuple[int, int, int, int]
# The winner (1 or 2; 0 while it goes on), then the two fighters.
State = tuple[int, Fighter, Fighter]

POOR = -2
CASH_AT = 3
FRESH: Fighter = (0, 0, 0, 0)
FUDGE = 4 @ icepool.Die([-1, 0, 1])
SWING = FUDGE - FUDGE


def rating(ability: int, fighter: Fighter) -> int:
    bonus, _, hurt, very_hurt = fighter
    return ability + bonus - (2 if very_hurt else hurt)


def hit(fighter: Fighter, level: int) -> Fighter | None:
    """The fighter after a hit from Poor to Great, or None if it puts them out."""
    bonus, scratches, hurt, very_hurt = fighter
    if level <= 0 and scratches < 3:
        return (bonus, min(3, scratches + level + 3), hurt, very_hurt)
    if level <= 1 and not hurt:
        return (bonus, scratches, 1, very_hurt)
    return None if very_hurt else (bonus, scratches, hurt, 1)


def exchange(state: State, swing: int) -> State:
    _, first, second = state
    lead = rating(2, first) - rating(1, second) + swing
    if lead == 0:
        return state
    winner, loser = (first, second) if lead > 0 else (second, first)
    margin, held = abs(lead), winner[0]
    loser = (0, *loser[1:])
    if margin >= 2 and held >= CASH_AT:
        wounded = hit(loser, POOR + held)
        if wounded is None:
            return (1 if lead > 0 else 2, FRESH, FRESH)
        winner, loser = (0, *winner[1:]), wounded
    else:
        winner = (max(held, min(4, 1 + margin // 2)), *winner[1:])
    return (0, winner, loser) if lead > 0 else (0, loser, winner)


def play_round(state: State) -> Any:
    return state if state[0] else SWING.map(lambda swing: exchange(state, swing))


def main() -> None:
    began = time.perf_counter()
    ends = icepool.map(play_round, (0, FRESH, FRESH), star=False, repeat="inf")
    seconds = time.perf_counter() - began
    print(seconds, float(ends.probability((1, FRESH, FRESH))))


if __name__ == "__main__":
    main()
