"""The browser chat's server answers its own page and nobody else."""

import aiohttp
import pytest

from bot.playground.browser import serve_page
from bot.playground.local_bot import local_bot


async def test_only_the_page_itself_can_act_or_listen(tmp_path, http):
    async with local_bot(tmp_path / "play.db", "en") as bot, serve_page(bot, 0) as url:

        async def say(headers, **changes):
            fields = {"player": bot.owner.id, "chat": bot.group.id, "text": "hello"} | changes
            async with http.post(f"{url}say", data=fields, headers=headers) as response:
                return response.status

        own = {"Origin": url.rstrip("/")}
        assert await say({}) == 403
        assert await say({"Origin": "http://site.invalid"}) == 403
        assert await say({"Origin": "http://site.invalid", "Host": "site.invalid"}) == 403
        with pytest.raises(aiohttp.WSServerHandshakeError):
            await http.ws_connect(f"{url}news", origin="http://site.invalid")
        assert await say(own, player="Ann") == await say(own, text=" ") == 400
        assert await say(own, chat=bot.player("Bob").id) == 400
        assert not bot.group.messages
        assert await say(own) == 200
        async with http.get(url) as page:
            assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
