"""What a group has every week: a game night, and a post that crowns its winner."""

from bot.chat.routes import Routes
from bot.weekly import managing, nights, reminders, subscribing, winners

routes = Routes()
for _part in (subscribing, managing, nights, reminders, winners):
    routes.include(_part.routes)
