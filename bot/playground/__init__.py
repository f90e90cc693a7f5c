"""A local Bot API server, with a terminal chat and a browser chat on top."""
