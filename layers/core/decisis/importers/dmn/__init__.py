"""DMN 1.1 to 1.5, with the part of FEEL that has an equal in the rule language."""
