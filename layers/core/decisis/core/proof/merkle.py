"""Merkle trees as RFC 6962 defines them, in section 2.1."""

from collections.abc import Callable, Sequence
from hashlib import sha256

Subtrees = Callable[[int, int], bytes]
"""From a height and an index to the hash of that complete subtree. Leaves have height 0."""


def leaf_hash(data: bytes) -> bytes:
    return sha256(b"\x00" + data).digest()


def _node_hash(left: bytes, right: bytes) -> bytes:
    return sha256(b"\x01" + left + right).digest()


def root_of(hashes: Sequence[bytes]) -> bytes:
    """Of a tree whose lowest hashes are all at hand."""
    if len(hashes) <= 1:
        return hashes[0] if hashes else sha256().digest()
    split = _split(len(hashes))
    return _node_hash(root_of(hashes[:split]), root_of(hashes[split:]))


def root(subtrees: Subtrees, size: int) -> bytes:
    return _hash(subtrees, 0, size) if size else root_of([])


def inclusion_proof(subtrees: Subtrees, index: int, size: int) -> list[bytes]:
    """From the leaf upwards."""
    proof, start, end = [], 0, size
    while end - start > 1:
        middle = start + _split(end - start)
        if index < middle:
            proof.append(_hash(subtrees, middle, end))
            end = middle
        else:
            proof.append(_hash(subtrees, start, middle))
            start = middle
    return proof[::-1]


def consistency_proof(subtrees: Subtrees, earlier: int, size: int) -> list[bytes]:
    """It is empty from the empty tree, and from a tree to itself."""
    proof, start, end = [], 0, size
    while 0 < earlier < end:
        middle = start + _split(end - start)
        if earlier <= middle:
            proof.append(_hash(subtrees, middle, end))
            end = middle
        else:
            proof.append(_hash(subtrees, start, middle))
            start = middle
    if start:  # Otherwise this hash is the earlier root, which the verifier has.
        proof.append(_hash(subtrees, start, end))
    return proof[::-1]


class GrowingTree:
    """The root of leaves that come one at a time. It keeps one hash for each bit of its size."""

    def __init__(self) -> None:
        self.size = 0
        self._edge: dict[int, bytes] = {}

    def append(self, data: bytes) -> None:
        height, found = 0, leaf_hash(data)
        while height in self._edge:
            height, found = height + 1, _node_hash(self._edge.pop(height), found)
        self._edge[height], self.size = found, self.size + 1

    @property
    def root(self) -> bytes:
        return root(lambda height, _: self._edge[height], self.size)


def _hash(subtrees: Subtrees, start: int, end: int) -> bytes:
    count = end - start
    if count.bit_count() == 1:
        return subtrees(count.bit_length() - 1, start // count)
    middle = start + _split(count)
    return _node_hash(_hash(subtrees, start, middle), _hash(subtrees, middle, end))


def _split(count: int) -> int:
    """The largest power of two below `count`."""
    return 1 << (count - 1).bit_length() - 1
