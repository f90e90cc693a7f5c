"""What Wordle and Mastermind share: the board, the race and the challenge."""
