"""Languages: how each is run, and how a function in it is recognised and called."""
