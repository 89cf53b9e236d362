"""The controls on acts: who must sign for a subject, and whether it is paid."""
