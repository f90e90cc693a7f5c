"""A ballot lapses by its timer. Those stored by release 1.0.0 have none, and would stay."""

from bot.store.database import Write

REMOVE = Write(
    "DELETE FROM word_ballots AS ballot WHERE NOT EXISTS (SELECT 1 FROM timers"
    " WHERE chat_id = ballot.chat_id AND key = 'ballot/' || ballot.message_id)"
)
