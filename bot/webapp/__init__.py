"""The same games as a Mini App inside Telegram. It is imported only once it has an address.

The page sends each `requests.Request` as JSON over the WebSocket at `socket`, and sends it again,
under the same id, if the connection is lost before the answer. An answer has the request's `id`,
`refused`, `toast`, `page` and `said`. A change made elsewhere arrives with the last two alone.
`page` is `screens.home` or `screens.game`, or null for someone whom the bot does not serve.
`said` lists the bot's remarks, each a `screens.said`.
"""
