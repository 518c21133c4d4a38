"""What the app needs from the terminal beyond what Textual gives."""
