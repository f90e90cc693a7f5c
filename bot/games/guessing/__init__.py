"""What Wordle and Mastermind share: a secret, guesses, and feedback on each.

Read it in this order:

- `round`: the state, the points, and the view of a round that holds no secret.
- `judging`: whether what a player typed counts as a guess.
- `board`: how a round reads in the chat.
- `game`: each step of a game, and all that it stores and sends. `secrets` draws the secret.
- `race` and `challenge`: what is built on top. A plain game needs neither.
"""
