"""Files, child processes, and tasks that run in parallel."""
