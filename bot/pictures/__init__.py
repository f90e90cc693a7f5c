"""Pictures and files. Each painter module has `draw(description) -> bytes`, run in the worker."""
