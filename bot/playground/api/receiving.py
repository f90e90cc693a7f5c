"""The Bot API's methods for receiving updates: polling, or else a webhook."""

from bot.playground.api.params import Params
from bot.playground.api.refusal import Json, conflict
from bot.playground.api.webhook import Webhook, check_webhook
from bot.playground.api.world import World

MAX_BATCH = 100


class Receiving:
    def __init__(self, world: World) -> None:
        self._clock = world.clock
        self._updates = world.updates
        self._webhook: Webhook | None = None

    async def get_updates(self, params: Params) -> list[Json]:
        if self._webhook:
            raise conflict(
                "can't use getUpdates method while webhook is active; "
                "use deleteWebhook to delete the webhook first"
            )
        self._choose_kinds(params)
        limit = min(max(params.integer("limit", MAX_BATCH), 1), MAX_BATCH)
        return await self._updates.poll(params.integer("offset"), limit, params.integer("timeout"))

    async def set_webhook(self, params: Params) -> bool:
        url, secret = params.text("url"), params.text("secret_token")
        if not url:
            return await self.delete_webhook(params)
        check_webhook(url, secret)
        connections = min(max(params.integer("max_connections", 40), 1), 100)
        await self.delete_webhook(params)
        self._choose_kinds(params)
        self._updates.end_poll("terminated by setWebhook request")
        self._webhook = Webhook(self._updates, self._clock, url, secret, connections)
        return True

    async def delete_webhook(self, params: Params) -> bool:
        await self.close()
        if params.flag("drop_pending_updates"):
            self._updates.discard()
        return True

    def get_webhook_info(self, params: Params) -> Json:
        info = {
            "url": "",
            "has_custom_certificate": False,
            "pending_update_count": len(self._updates.pending),
        }
        if self._updates.allowed:
            info["allowed_updates"] = self._updates.allowed
        return info | self._webhook.info() if self._webhook else info

    async def close(self) -> None:
        webhook, self._webhook = self._webhook, None
        if webhook:
            await webhook.close()

    def _choose_kinds(self, params: Params) -> None:
        if isinstance(kinds := params.json("allowed_updates"), list):
            self._updates.allowed = kinds
