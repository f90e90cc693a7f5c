"""Word chain's rows in /settings."""

from bot.chat.routes import Routes
from bot.chat.scene import Scene
from bot.chat.setting_types import Choice
from bot.locales.speaker import N_

routes = Routes()

_POLICIES = {"trust": N_("Trust"), "vote": N_("Vote"), "strict": N_("Strict")}
_CONSEQUENCES = {
    "trust": N_("I accept and learn them at once"),
    "vote": N_("another player confirms them"),
    "strict": N_("I refuse them"),
}
_OPPONENTS = {"apprentice": N_("Apprentice"), "normal": N_("Normal"), "master": N_("Master")}


def _policies(scene: Scene) -> dict[str, str]:
    """A private chat has nobody to vote."""
    return {key: label for key, label in _POLICIES.items() if key != "vote" or not scene.private}


routes.setting(
    Choice(
        "policy",
        labels=_policies,
        chosen=lambda scene: scene.chat.policy,
        sentence=lambda scene: scene._(
            "📖 Words I don’t know: {policy}.", policy=scene._(_CONSEQUENCES[scene.chat.policy])
        ),
    )
)
routes.setting(
    Choice(
        "opponent",
        labels=lambda scene: _OPPONENTS,
        chosen=lambda scene: scene.chat.preferences.opponent,
        sentence=lambda scene: scene._(
            "🤖 Word chain opponent: {name}",
            name=scene._(_OPPONENTS[scene.chat.preferences.opponent]),
        ),
    )
)
