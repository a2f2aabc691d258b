"""What a challenge is: its cases, comparison, text forms and pictures. Nothing here starts a process."""
