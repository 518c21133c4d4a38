"""Words, tables and charts as plain text, for the app and the commands."""
