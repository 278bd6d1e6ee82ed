"""The parts of the JSON Schemas that belong to one game."""

from rainforest_site.pages.schemas.building import (
    BOOLEAN,
    COUNT,
    EMPTY_LIST,
    INTEGER,
    NULL,
    STRING,
    Dialect,
    Fields,
    GameSchemas,
    Schema,
    array,
    const,
    described,
    enum,
    ref,
    union,
)
from rainforest_spec.costa_rica.tiles import HABITATS, SPECIES

_SEAT, _CELL, _COLOR, _TILE = ref("seat"), ref("cell"), ref("color"), ref("tile")


def _tiles(dialect: Dialect, required: Fields, optional: Fields | None = None) -> Schema:
    """Return the schema of a tile with these extra fields. The animals must fit the terrain."""
    return union(
        *(
            dialect.object(
                {
                    **required,
                    "terrain": const(terrain),
                    "animals": array(enum(species), minItems=1, maxItems=2),
                    "threat": BOOLEAN,
                },
                optional,
            )
            for terrain, species in HABITATS.items()
        )
    )


def costa_rica(dialect: Dialect) -> GameSchemas:
    """Return the JSON Schema fragments specific to Costa Rica, as strict as `dialect` says."""
    placed_tile = described("A tile on the board.", _tiles(dialect, {"at": _CELL}))
    back = {"at": _CELL, "terrain": enum(HABITATS)}
    group = {"group": INTEGER, "at": _CELL, "explorers": dialect.array(_COLOR)}
    animals = dialect.object({}, dict.fromkeys(SPECIES, INTEGER))
    pile, seats = dialect.array(_TILE), dialect.array(_SEAT)
    leader = described("Null once the game is over.", union(_SEAT, NULL))
    round_fields = {
        "exploring": described("This round's group.", union(INTEGER, NULL)),
        "waiting": described("The seats that have yet to take or pass, in order.", seats),
        "forced": BOOLEAN,
    }
    piles = described("By colour, the tiles taken.", dialect.array(pile))
    actions: dict[str, tuple[Fields, Fields]] = {
        "reveal": ({"at": _CELL, "group": INTEGER}, {}),
        "pass": ({}, {}),
        "take": ({"color": _COLOR}, {}),
    }
    board = array(ref("placed-tile"), minItems=61, maxItems=61)
    if dialect.is_record:
        actions |= {"reveal": ({"at": _CELL}, {"group": INTEGER}), "take": ({}, {"color": _COLOR})}
        board = dialect.array(ref("placed-tile"), maxItems=61)
        only_terrain = dialect.object(back, {"animals": NULL, "threat": const(False)})
        placed_tile = union(placed_tile, only_terrain)
    return GameSchemas(
        setup={"first": _SEAT, "two_colors": BOOLEAN, "tiles": board},
        always_in_setup=(),
        actions=actions,
        action_extras={},
        state={
            "leader": leader,
            "face_down": dialect.array(_CELL),
            "revealed": described("This round's cells, oldest first.", dialect.array(_CELL)),
            "groups": dialect.array(ref("group")),
            "animals": described(
                "By colour. Zeros may be left out.", dialect.array(union(animals, EMPTY_LIST, NULL))
            ),
            "discarded": INTEGER,
        },
        position={**round_fields, "piles": piles, "discards": pile},
        always_in_position=("leader", "face_down", "groups"),
        step={"tile": dialect.or_blank(_TILE)},
        features=("two_colors",),
        components=dialect.object({"tiles": array(_tiles(dialect, {}, {"count": COUNT}))}),
        view={
            "players": INTEGER,
            "two_colors": BOOLEAN,
            "leader": leader,
            "face_down": array(dialect.object(back)),
            "revealed": array(ref("placed-tile")),
            **round_fields,
            "groups": array(ref("group")),
            "piles": piles,
            "animals": array(dialect.object(dict.fromkeys(SPECIES, COUNT))),
            "discarded": pile,
        },
        events={
            "started": {"players": INTEGER, "leader": _SEAT, "two_colors": BOOLEAN},
            "flipped": {"player": _SEAT, "group": INTEGER, "at": _CELL, "tile": _TILE},
            "offered": {"waiting": seats},
            "passed": {"player": _SEAT},
            "second_threat": {"player": _SEAT},
            "dead_end": {"player": _SEAT},
            "abandoned": {"group": INTEGER, "discarded": pile},
            "must_choose": {"player": _SEAT},
            "taken": {"player": _SEAT, "color": _COLOR, "tiles": pile, "discarded": pile},
            "group_moved": group,
            "cut_off": group,
            "lead_passed": {"leader": _SEAT},
            "out_of_explorers": {},
            "out_of_tiles": {},
            "scored": {"scores": array(INTEGER)},
            "won": {"winners": seats},
        },
        definitions={
            "cell": described("Axial coordinates [q, r].", array(INTEGER, minItems=2, maxItems=2)),
            "color": described("An explorer's colour. Seat c % players owns colour c.", INTEGER),
            "tile": _tiles(dialect, {}),
            "placed-tile": placed_tile,
            "group": dialect.object(group),
        },
    )


def tropico(dialect: Dialect) -> GameSchemas:
    """Return the JSON Schema fragments specific to Tropico, as strict as `dialect` says."""
    question, faces, seats = ref("question"), array(ref("face")), dialect.array(_SEAT)
    limits = {"minItems": 1, "maxItems": 100, "uniqueItems": True}
    words = array(STRING | {"minLength": 1}, **limits)
    ranges = array(STRING | {"pattern": r"^[0-9]{1,4}(\+|-[0-9]{1,4})?$"}, **limits)
    answer_card = {
        "animals": words,
        "colors": words,
        "ranges": described("Each range is written N, N-M or N+.", ranges),
    }
    face = {"animal": STRING, "color": STRING}
    sides = {**face, "question": dialect.or_blank(question)}
    card = dialect.object(sides)
    if dialect.is_record:
        unseen = "A log may leave out, or give as null, a side that was never shown."
        card = described(unseen, union(dialect.object({}, sides), EMPTY_LIST, NULL))
    position = INTEGER | {"minimum": 1, "maximum": 5}
    answers = {"answers": dialect.or_blank(array(STRING, minItems=1, uniqueItems=True))}
    questions = [
        {"kind": const("count"), "of": STRING},
        {"kind": const("as_many"), "of": STRING, "as": STRING},
        {"kind": enum(["color_at", "animal_at"]), "position": position},
    ]
    number = described("Which question of the game this is, from 1.", INTEGER | {"minimum": 1})
    answers_by_seat = dialect.array(union(STRING, NULL))
    deck = array(ref("card"), minItems=40, maxItems=40)
    counted_card = dialect.object({**face, "question": question}, {"count": COUNT})
    return GameSchemas(
        setup={**answer_card, "deck": described("Top first. A card's number is its index.", deck)},
        always_in_setup=(*answer_card, "deck"),
        actions={"answer": ({"answer": STRING}, {})},
        action_extras={"question_number": union(number, NULL)},
        state={
            "pile": described("Card numbers, oldest first.", dialect.array(INTEGER)),
            "draw": described("Card numbers, top first.", dialect.array(INTEGER)),
            "answered": seats,
        },
        position={
            "answers": described("By seat, the sealed answer or null.", answers_by_seat),
            "question_number": number,
        },
        always_in_position=("pile", "draw", "scores"),
        step={},
        features=("any_deck", "memory"),
        components=dialect.object({**answer_card, "deck": array(counted_card)}),
        view={
            "question": union(question, NULL),
            "question_number": union(number, NULL),
            "offered": array(STRING),
            "top": ref("face"),
            "pile_size": COUNT,
            "draw_size": COUNT,
            "answered": seats,
            "waiting": seats,
            "own_answer": union(STRING, NULL),
        },
        events={
            "opened": {"animals": faces},
            "asked": {"question": question},
            "answered": {"player": _SEAT},
            "revealed": {"answers": answers_by_seat},
            "agreed": {"added": ref("face")},
            "checked": {"question": question, "animals": faces, "right": union(STRING, NULL)},
            "cards_won": {"scorers": seats},
            "buried": {},
            "play_off": {"tied": seats, "score": INTEGER},
            "won": {"winners": seats, "score": INTEGER},
            "out_of_cards": {"winners": seats},
        },
        definitions={
            "face": dialect.object(face),
            "card": card,
            "question": union(
                *(dialect.object(each, answers, ("of", "as", "position")) for each in questions)
            ),
        },
    )


PARTS = {"costa-rica": costa_rica, "tropico": tropico}
"""By game, the function that returns its parts of the schemas."""
