from functools import cache

from decisis.core.proof import merkle
from tests.harness.merkle import extends, includes, tree_hash

# The eight leaves that Certificate Transparency tests with, and hashes that it publishes for them.
LEAVES = list(map(bytes.fromhex, ["", "00", "10", "2021", "3031", "40414243", "5051525354555657"]))
LEAVES.append(bytes(range(0x60, 0x70)))
ROOTS = {
    0: "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
    3: "aeb6bcfe274b70a14fb067a5e5578264db0fa9b51af5e0ba159158f329e06e77",
    7: "ddb89be403809e325750d3d263cd78929c2942b7942a34b77e122c9594a74c8c",
    8: "5dc9da79a70659a9ad559cb701ded9a2ab9d823aad2f4960cfe370eff4604328",
}


def subtrees(leaves):
    hashes = list(map(merkle.leaf_hash, leaves))
    return cache(lambda height, index: merkle.root_of(hashes[index << height : index + 1 << height]))


def test_roots_and_a_proof_are_the_published_ones():
    assert {size: merkle.root(subtrees(LEAVES), size).hex() for size in ROOTS} == ROOTS
    proof = merkle.inclusion_proof(subtrees(LEAVES), 5, 8)
    assert [each.hex()[:8] for each in proof] == ["bc1a0643", "ca854ea1", "d37ee418"]


def test_every_proof_of_every_small_tree_verifies_and_proves_nothing_else():
    leaves, growing = [b"%d" % number for number in range(40)], merkle.GrowingTree()
    tree, roots = subtrees(leaves), [tree_hash(leaves[:size]) for size in range(41)]
    for size, data in enumerate(leaves, 1):
        growing.append(data)
        assert growing.root == merkle.root(tree, size) == roots[size]
        for index in range(size):
            proof = merkle.inclusion_proof(tree, index, size)
            assert includes(roots[size], size, index, leaves[index], proof)
            assert not includes(roots[size], size, index, b"another", proof)
        for old in range(size + 1):
            proof = merkle.consistency_proof(tree, old, size)
            assert extends(roots[size], size, roots[old], old, proof)
            assert not old or not extends(roots[size], size, roots[old - 1], old, proof)
