"""The thread workers, and the messages by which they report."""
