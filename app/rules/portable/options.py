"""The per-game options (PW-OP)."""

from app.engine.options import Option, choices

OPTIONS = (
    Option(
        id="activation",
        name="Activation",
        text="How many units act in a turn. A die or cards make command uncertain; with cards, guns fire as they "
        "activate and there is no initiative roll.",
        choices=choices({"all": "Every unit", "die": "As many as a die shows", "cards": "By cards"}),
        rules=("PW-OP-6", "PW-OP-8", "PW-OP-9"),
    ),
    Option(
        id="strength",
        name="Strength points",
        text="The Civil War sheet gives each unit 1 SP fewer, for a shorter and bloodier battle.",
        choices=choices({"standard": "Standard", "sheet": "As on the sheet"}),
        rules=("PW-OP-1",),
    ),
    Option(
        id="quality_sp",
        name="Quality changes strength",
        text="Elite units start with 1 SP more, and poor ones with 1 fewer.",
        choices=choices({"off": "Off", "on": "On"}),
        rules=("PW-OP-2",),
    ),
    Option(
        id="fight_to_finish",
        name="Fight to a finish",
        text="Rounds of close combat repeat at once until one unit retreats or is destroyed.",
        choices=choices({"off": "Off", "on": "On"}),
        rules=("PW-OP-5",),
    ),
    Option(
        id="exhaustion",
        name="Exhaustion point",
        text="The share of its strength that a side can lose before it must stop attacking.",
        choices=choices({"third": "One third", "half": "One half"}),
        rules=("PW-OP-12",),
    ),
)
