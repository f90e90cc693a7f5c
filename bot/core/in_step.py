"""Keeps a backlog's chats in step, so that they pass each stage of a move together.

The code of a whole move does not fit in a processor's caches, and that of one stage does. Nor does
a batch of moves then hold the event loop from start to end, so the network is served meanwhile.
"""

import asyncio


async def next_stage() -> None:
    """Lets every other chat that is ready come this far. Alone, it costs one turn of the loop."""
    await asyncio.sleep(0)
