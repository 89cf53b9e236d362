"""The log: a Merkle tree of a workspace's sealed runs, which shows that none was removed."""
