"""The Gomocup protocol: a client for outside engines, and a server for our bots."""
