"""A verifier's side of RFC 9162, section 2.1. It shares no code and no method with the prover."""

from hashlib import sha256


def leaf(data):
    return sha256(b"\0" + data).digest()


def node(left, right):
    return sha256(b"\1" + left + right).digest()


def tree_hash(leaves):
    """Level by level, carrying an odd last node up."""
    level = [leaf(data) for data in leaves] or [sha256().digest()]
    while len(level) > 1:
        level = [
            node(*level[at : at + 2]) if level[at + 1 :][:1] else level[at] for at in range(0, len(level), 2)
        ]
    return level[0]


def _climb(first, last, proof):
    """Each hash of a proof with whether it stands on the left. None where the proof has the wrong length."""
    steps = []
    for sibling in proof:
        if last == 0:
            return None
        on_left = first & 1 or first == last
        steps.append((sibling, on_left))
        while on_left and first and not first & 1:
            first, last = first >> 1, last >> 1
        first, last = first >> 1, last >> 1
    return steps if last == 0 else None


def includes(root, size, index, data, proof):
    steps, found = _climb(index, size - 1, proof), leaf(data)
    for sibling, on_left in steps or ():
        found = node(sibling, found) if on_left else node(found, sibling)
    return steps is not None and found == root


def extends(root, size, old_root, old_size, proof):
    if old_size in (0, size):
        return not proof and (old_size == 0 or root == old_root)
    old, *rest = [old_root, *proof] if old_size.bit_count() == 1 else proof
    first, last, new = old_size - 1, size - 1, old
    while first & 1:
        first, last = first >> 1, last >> 1
    steps = _climb(first, last, rest)
    for sibling, on_left in steps or ():
        old, new = (node(sibling, old), node(sibling, new)) if on_left else (old, node(new, sibling))
    return steps is not None and (old, new) == (old_root, root)
