"""What a group's admins control: its settings, its hours, and who may play."""

from bot.chat.routes import Routes
from bot.groups import hours, moderation, settings

routes = Routes()
for _feature in (settings, hours, moderation):
    routes.include(_feature.routes)
