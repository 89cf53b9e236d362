"""A workspace's log of sealed runs, as it is shown."""

from decisis.core.shapes import Shape


class Leaf(Shape):
    run_id: str
    app_id: str
    record_hash: str

    @property
    def data(self) -> bytes:
        """What the tree hashes. The record names its run and its app."""
        return self.record_hash.encode()


class LogEntry(Leaf):
    index: int


class Checkpoint(Shape):
    """`signature` is a JWS over the other three, by the key that seals."""

    size: int
    root: str
    at: str
    signature: str
