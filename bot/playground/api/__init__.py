"""A Bot API server on loopback, and the people and chats that it pretends to have."""
