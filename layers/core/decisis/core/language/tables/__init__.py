"""Decision tables: the tests in their cells, the index over their rows, and their hit policies."""
