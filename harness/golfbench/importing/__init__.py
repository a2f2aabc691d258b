"""Making challenges from the cases that people already have."""
