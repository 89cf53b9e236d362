"""A syntax tree compiled into nested functions, which evaluate it for a single subject.

They call the same operations as the evaluator, without its columns. They keep no confidences and enforce no
budget, so they raise `Unsuited` wherever either could matter, and the evaluator takes over.
"""
