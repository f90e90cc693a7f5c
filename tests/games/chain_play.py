"""Ways for a test to go on with a word chain, whatever the word lists hold."""


def answer(player, *, length=None, link=None):
    """The commonest word that the game in this player's chat would take now."""
    chain = player.state
    index = chain.index
    return next(
        word
        for word in chain.demands.answers(index, set(chain.spent))
        if length in (None, len(word)) and link in (None, index.link(word))
    )


def on_turn(players):
    up = players[0].state.circle.up
    return next(player for player in players if player.id == up)


async def begin(telegram, options, *names):
    """A timed game that all have joined. The players come back in their order of play."""
    players = telegram.group(*names)
    await players[0].says(f"/chain {options}")
    for player in players[1:]:
        player.types("/join")
    await players[0].says("/go")
    return sorted(players, key=lambda player: player.state.circle.seats.index(player.id))


def results(telegram):
    """Whether each player won, their points and their global points."""
    rows = telegram.app.db.all("SELECT user_id, won, points, global_points FROM results")
    return {user: (bool(won), *points) for user, won, *points in rows}
