"""Evenings of a group that talks while it plays: `python -m benchmarks.evenings [LANG ...]`.

Each script, `LANG-GAME.txt`, has a line for each message: a name, a verb and the text.

    says     a remark
    replies  a remark in reply to the bot
    plays    a move; {word}, {Word} and {WORD} stand for a valid word, in that case
    answers  a move in reply to the bot
    opens    a move straight after the player's own command to start the game
    repeats  a remark that is typed again, to play it

The lists of talk were tuned on `--set common`. The other scripts are held out: never list a word
as talk because one of them has it.
"""
