"""What a solution is: exact bytes, their score, a language and a convention. Nothing here knows a verdict."""
