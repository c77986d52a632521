"""What makes a chain a near miss."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from .chains import Chain, Setting
from .combiners import Combiner


def draw_flaw(
    rng: Random, chain: Chain, setting: Setting, rivals: Sequence[Combiner]
) -> tuple[str, Chain]:
    """Returns the flaw's name, and the chain with it."""
    at = rng.randrange(len(chain.steps))
    step, place, width = chain.steps[at], setting.position, setting.width
    lane = rng.randrange(1, width)
    guards = [f"{place} != {lane}", f"{place} >= {lane}", f"{place} < {lane}"]
    if step.guard:
        guards = [
            "",
            step.guard.replace(">=", ">").replace("<", "<=").replace("<==", "<"),
        ]
        guards += [step.guard.replace(place, "(X)"), f"{place} >= {lane}"]
    instead = {
        "a step left out": [],
        "a step repeated": [step, step],
        "a wrong move": [replace(step, move=step.move.misspelt(rng))],
        "a wrong guard": [replace(step, guard=rng.choice(guards))],
        "a partial result": [
            replace(step, leak=rng.choice(("", f"{place} == {lane}")))
        ],
    }
    if step.move.takes_offset and step.offset:
        instead["a wrong offset"] = [replace(step, offset=lane)]
    if step.combiner.name != "replace" and rivals:
        instead["another rule"] = [replace(step, combiner=rng.choice(rivals))]
    flawed = {
        name: replace(chain, steps=(*chain.steps[:at], *steps, *chain.steps[at + 1 :]))
        for name, steps in instead.items()
    }
    if step.guard:
        guard = rng.choice(guards)
        steps = [replace(each, guard=each.guard and guard) for each in chain.steps]
        flawed["wrong guards"] = replace(chain, steps=tuple(steps))
    if "tree" in chain.kind:
        users = ["", f"{place} == {lane - 1}", f"{place} < 2", "Chosen"]
        users += [f"{place} % {width // 2} == 0", f"X == {lane}", "Y == 0"]
        steps = list(chain.steps if chain.users else chain.steps[:-1])
        for name in ("a wrong lane", "wrong lanes"):
            flawed[name] = Chain(chain.kind, tuple(steps), rng.choice(users))
    return rng.choice([each for each in flawed.items() if each[1] != chain])
