"""Standing decisions: where each subject of an app stands now, and the acts that it has fired."""
