"""A decision diagram over the digits, whose paths are the cage's digit sets.

It reasons as `sets` does, but sets that start or end alike share nodes, so none is ever listed.
"""

from collections import defaultdict
from collections.abc import Sequence

from gridproof.backends.sat.cnf import FALSE, TRUE, Cnf

_Need = tuple[int, int]  # how many digits are still to be taken, and their total


def encode(cnf: Cnf, variables: tuple[int, ...], total: int) -> None:
    used = cnf.used(variables)
    digits = sorted(used, reverse=True)
    makes = _totals_within_reach(digits, len(variables))
    if total < 0 or not makes[0][-1] >> total & 1:
        cnf.add(())
        return

    layer: dict[_Need, int] = {(len(variables), total): TRUE}
    for digit, rest_makes in zip(digits, makes[1:]):
        cnf.stop.check()
        layer = _next_layer(cnf, layer, digit, used[digit], rest_makes)


def _totals_within_reach(digits: Sequence[int], size: int) -> list[list[int]]:
    """At `[place][count]`, the mask of the totals of `count` digits from that place on."""
    makes = [[1] + [0] * size]
    for digit in reversed(digits):
        rest = makes[-1]
        makes.append([1] + [rest[n + 1] | rest[n] << digit for n in range(size)])
    return makes[::-1]


def _next_layer(
    cnf: Cnf, layer: dict[_Need, int], digit: int, used: int, rest_makes: list[int]
) -> dict[_Need, int]:
    """A node is true when the path goes through it, which takes a true parent and a true child."""
    following: dict[_Need, int] = defaultdict(cnf.new_literal)
    parents = defaultdict(list)
    supports: dict[int, list[int]] = {used: [], -used: []}
    for (count, total), node in layer.items():
        children = []
        for choice, need in ((used, (count - 1, total - digit)), (-used, (count, total))):
            child = FALSE
            if min(need) >= 0 and rest_makes[need[0]] >> need[1] & 1:
                child = following[need]
                children.append(child)
                parents[child].append((node, choice))
                supports[choice].append(node)
            cnf.add((-node, -choice, child))
        cnf.add([-node, *children])
    for child, ways in parents.items():
        cnf.add([-child, *(node for node, _ in ways)])
        if len(ways) == 1:
            cnf.add((-child, ways[0][1]))
        else:
            for (node, _), (_, other_choice) in (ways, ways[::-1]):
                cnf.add((-child, node, other_choice))
    for choice, nodes in supports.items():
        cnf.add([-choice, *nodes])
    return following
