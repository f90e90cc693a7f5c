"""What a group has every week: a game night, and a post that crowns its winner."""

from bot.chat.routes import Routes

routes = Routes()
