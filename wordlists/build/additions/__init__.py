"""Words that players use and the spelling dictionaries lack, in one module a language.

They are accepted and nothing more: none becomes an answer or one of the bot's moves.
"""
