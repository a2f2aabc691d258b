"""What a solution is: exact bytes, a language and a calling form. Nothing here knows a verdict."""
