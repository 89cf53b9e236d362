"""GoRules decision graphs (JDM), and their expression language, ZEN."""
