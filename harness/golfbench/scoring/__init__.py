"""From verified results to ranks, records and history."""
