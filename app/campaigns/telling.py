"""A campaign's notices. Each says only what its reader could see on the page, and is withdrawn once it is answered."""

from datetime import UTC, datetime

from app.campaigns.council import Council
from app.campaigns.state import Battle
from app.db import notices


def _post(council: Council, faction: str, topic: str, subject: str, text: str, battle: Battle | None = None) -> None:
    if (account := council.commanders.get(faction)) is None:
        return
    if deadline := council.campaign.deadline:
        text += f" The deadline is {datetime.fromtimestamp(deadline, UTC):%d %B at %H:%M} UTC."
    notices.post(
        council.connection,
        account,
        topic=_topic(council, topic),
        subject=f"{council.campaign.name}: {subject}",
        text=text,
        path=f"/campaigns/{council.id}" + (f"/battles/{battle.number}" if battle else ""),
    )


def _topic(council: Council, topic: str) -> str:
    return f"campaign:{council.id}:{topic}"


def answered(council: Council, faction: str, battle: Battle | None = None) -> None:
    if account := council.commanders.get(faction):
        notices.withdraw(council.connection, _topic(council, str(battle.number) if battle else "orders"), account)


def orders_wanted(council: Council, faction: str, reminder: bool = False) -> None:
    subject = f"{'still no order' if reminder else 'give your order'} for round {council.campaign.round}"
    _post(council, faction, "orders", subject, f"Without an order, {council.name(faction)} will hold.")


def orders_closed(council: Council) -> None:
    notices.withdraw(council.connection, _topic(council, "orders"))


def battle_waits(council: Council, battle: Battle, faction: str, task: str) -> None:
    enemy = council.name(battle.against(faction).faction)
    text = f"{council.name(faction)} meets {enemy} in round {battle.round}."
    _post(council, faction, str(battle.number), f"{task} ({battle.name})", text, battle)


def battle_filed(council: Council, battle: Battle) -> None:
    notices.withdraw(council.connection, _topic(council, str(battle.number)))


def ended(council: Council, text: str) -> None:
    for faction in council.commanders:
        _post(council, faction, "end", "the campaign is over", text)
