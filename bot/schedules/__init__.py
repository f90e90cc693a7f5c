"""All that is scheduled: daily puzzles and their posts, reminders, game nights and winners.

Admins set things up in `subscribing`, change them in `editing` and list or stop them in
`managing`. Timers wake `posting`, `reminders` and `weekly`. Players come in through `playing`.
"""
