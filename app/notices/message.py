"""What is sent, whichever service carries it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Message:
    """`subject` and `text` may hold users' words, which each service must keep inert. The links are the site's own."""

    subject: str
    text: str
    link: str = ""
    stop_link: str = ""


class Undelivered(Exception):
    """Says why in a sentence for the player, which holds no secret. It is `final` if trying again cannot help."""

    def __init__(self, reason: str, final: bool = False) -> None:
        super().__init__(reason)
        self.reason, self.final = reason, final
