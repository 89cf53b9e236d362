"""The evaluator's columns as NumPy arrays, for large runs. Nothing else in the core imports NumPy.

An array only stands for the list of values that the plain evaluator would hold, and can always give that
list. Work is done on arrays where it is proved to give the same values, and on the lists otherwise.
"""
