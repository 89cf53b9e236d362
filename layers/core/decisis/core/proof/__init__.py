"""The journal, the sealed record, the bundle and their verification."""
