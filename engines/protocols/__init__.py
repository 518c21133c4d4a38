"""What the servers of all protocols share. Each protocol is in its game's folder."""
