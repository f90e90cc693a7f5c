"""All that is scheduled: daily puzzles and their posts, reminders, game nights and winners.

Admins set things up, list and stop them in `managing`, and change them in `editing`.
Timers wake `posting`, `reminders` and `weekly`. Players come in through `playing`.
"""
