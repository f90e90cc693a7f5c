"""The three steps of reading a word list. `wordlists.wordfile` takes them in turn.

1. `table` makes a table of any file, with `text` for its lines and `loose` for a list in prose.
2. `columns` chooses the column of words, its language and the column of notes.
3. `headwords` reads one cell as a dictionary's entry.
"""
