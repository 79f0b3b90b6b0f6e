"""A referee who does anything at all."""

from app.engine.questions import as_json
from app.engine.state import PUBLIC, REFEREE
from app.resolver import console, teams
from app.resolver.door import Visit
from app.web.console import pleading_of
from app.web.console_forms import plea_of

KINDS = (
    *("edit_unit", "move_unit", "remove_unit", "reveal_unit", "add_units", "place_marker", "remove_marker"),
    *("place_terrain", "remove_terrain", "place_wildlife", "toggle_module", "call", "roll", "order_for", "write"),
    *("allow", "allow", "allow", "cancel_step", "rewind"),
)


def random_act(table, kind, rng):
    """The fields of an act of that kind, or None if the game has nothing to do it to."""
    match, library = table.match, table.resolver.library
    game, system, referee = match.game, match.system, match.seats[REFEREE]
    seen, sides = console.overview(library, match, referee), [side.id for side in game.setup.sides]
    standing = [each.unit for each in seen.units if not each.out]
    hidden = [each for each in standing if each.seen_by != PUBLIC]
    unit = rng.choice(hidden if hidden and (kind == "reveal_unit" or rng.random() < 0.3) else standing)
    audience = rng.choice([PUBLIC, REFEREE, *sides])

    def place():
        if places := system.console.places(game):
            return rng.choice(places)
        return f"{rng.uniform(0, game.setup.table.width):.1f},{rng.uniform(0, game.setup.table.depth):.1f}"

    def values(fields):
        return {field.id: rng.choice(field.choices).id for field in fields if field.choices}

    match kind:
        case "edit_unit":
            unit = rng.choice(seen.units).unit
            return {"unit": unit.id, "values": values(rng.sample(system.unit_fields(game, unit), 2))}
        case "move_unit":
            return {"unit": unit.id, "to": place()}
        case "remove_unit" | "reveal_unit":
            return {"unit": unit.id}
        case "add_units":
            builder = library.builder(system.id)
            ready = rng.choice([each for each in builder.ready_made.values() if builder.tables[each.table].fielded])
            tables = {key: list(rows) for key, rows in ready.tables.items()}
            at = rng.choice([None, place()])
            return {"side": rng.choice(sides), "tables": tables, "at": at, "hidden": rng.random() < 0.3}
        case "place_marker":
            return {"label": "Note", "seen_by": audience} | rng.choice([{"unit": unit.id}, {"at": place()}])
        case "remove_marker" if game.markers:
            return {"marker": rng.choice(list(game.markers))}
        case "place_terrain" if seen.terrain_kinds:
            places = [place() for _ in range(rng.randint(1, 3))]
            return {"kind": rng.choice(list(seen.terrain_kinds)), "places": places, "size": rng.randint(1, 8)}
        case "remove_terrain" if seen.terrain:
            return {"feature": rng.choice(list(seen.terrain))}
        case "place_wildlife" if seen.wildlife:
            return {"kind": rng.choice(list(seen.wildlife)), "at": place()}
        case "toggle_module":
            module = rng.choice(list(match.rules.modules))
            return {"module": module, "on": module not in game.modules}
        case "call":
            call = rng.choice(system.calls)
            return {"call": call.id, "values": values(call.fields(game))}
        case "roll":
            return {"count": 3, "seen_by": audience}
        case "order_for":
            seat, action = random_order(match, rng)
            return {"seat": seat, "action": action}
        case "write":
            return {"text": "Mind the time", "to": rng.choice([PUBLIC, *sides])}
        case "allow" if (pleading := pleading_of(match, referee)) and pleading.units and pleading.targets:
            usual = [title for title, order in pleading.kinds.items() if getattr(order, "is_fire", title == "Move")]
            form = {
                "order": rng.choice(rng.choice([list(pleading.kinds), usual or ["Move"], ["Move"]])),
                "unit": rng.choice(pleading.units).id,
                "target": rng.choice(pleading.targets).id,
                "places": place(),
            }
            seat, action = plea_of(Visit(match, referee, (referee,)), form)
            return {"seat": seat, "action": action}
        case "cancel_step":
            return {}
        case "rewind":
            return {"entry": max(1, match.ledger.length - rng.randint(3, 40))}
    return None


def random_order(match, rng):
    seat = rng.choice([seat for seat in match.seats.values() if seat.owes_move])
    seen = teams.seen_from(match, seat)
    return seat.id, as_json(teams.question(seen, seat).random_answer(seen, rng))
