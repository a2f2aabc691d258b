"""To and from Stack Exchange, TIO and ATO. Nothing here uses the network."""
