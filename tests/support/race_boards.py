"""Generated race boards, as the dicts that `new_game(board=...)` takes."""

from hypothesis import strategies as st

import kotx

PATHS = ("a", "b", "c")


def names(stem, count):
    return [f"{stem}-{number}" for number in range(1, count + 1)]


def rows(longest):
    return st.text("....FFP", min_size=1, max_size=longest)


@st.composite
def paths(draw):
    """Up to three from Start, and perhaps a fork that leaves one and joins it further on."""
    found = [{"name": name, "spaces": draw(rows(10))} for name in PATHS[: draw(st.integers(1, 3))]]
    if draw(st.booleans()):
        along = [*names("a", len(found[0]["spaces"])), "building"]
        leaves = draw(st.integers(0, len(along) - 2))
        ends = {"leaves": along[leaves], "joins": draw(st.sampled_from(along[leaves + 1 :]))}
        found.append({"name": "fork", "spaces": draw(rows(4)), **ends})
    return found


@st.composite
def trails(draw, hazards):
    """Arrows and detours may point anywhere, backward too."""
    length, aside = draw(st.integers(1, 15)), draw(st.integers(0, 3))
    prints = ["tunnel", *names("trail", length), *names("detour", aside)]
    footprint, end = st.sampled_from(prints), st.sampled_from(["building", *prints])
    kong = {"footprints": length, "arrows": draw(st.dictionaries(footprint, end, max_size=3))}
    if aside:
        kong["detours"] = [{"name": "detour", "footprints": aside, "joins": draw(end)}]
        kong["arrows"][draw(footprint)] = "detour-1"
    if hazards:
        kong["crossings"] = draw(st.dictionaries(footprint, st.sampled_from(hazards), max_size=4))
    return kong


@st.composite
def decks(draw, spaces):
    effect = st.one_of(
        st.fixed_dictionaries({"move": st.integers(-6, 6)}),
        st.fixed_dictionaries({"go_to": st.sampled_from([*spaces, "start", "hospital"])}),
        st.just({"lose_turn": True}),
    )
    return [
        {"name": f"card {number}", "copies": draw(st.integers(1, 2)), **keys}
        for number, keys in enumerate(draw(st.lists(effect, min_size=1, max_size=4)), start=1)
    ]


@st.composite
def spinners(draw):
    """Either ring may have a zero, and the outer one need not have a 1."""
    outers = draw(st.lists(st.sampled_from([1, 2, 3, 4, 0]), min_size=2, max_size=4, unique=True))
    inner, size = st.sampled_from([1, 2, 3, 0]), st.integers(1, 2)
    return [{"outer": outer, "inner": draw(inner), "size": draw(size)} for outer in outers]


@st.composite
def boards(draw):
    """Well-formed boards, of which loading refuses some because they cannot be finished."""
    ways = draw(paths())
    kinds = {
        space: kind
        for path in ways
        for space, kind in zip(names(path["name"], 10), path["spaces"], strict=False)
    }
    return {
        "spinner": draw(spinners()),
        "paths": ways,
        "red_cross": draw(st.lists(st.sampled_from([*kinds]), min_size=1, max_size=2, unique=True)),
        "kong": draw(trails([space for space, kind in kinds.items() if kind == "P"])),
        "cards": draw(decks([*kinds])),
    }


def loads(board):
    try:
        kotx.new_game("race", ["ann", "bob"], board=board)
    except kotx.BadInput:
        return False
    return True


def sound_boards():
    """The boards that loading accepts."""
    return boards().filter(loads)


TINY = """
spinner = [{ outer = 1, inner = 1 }, { outer = 2, inner = 1 }]
red_cross = ["first-1"]
paths = [
  { name = "First", spaces = ". . . P . ." },
  { name = "Lane", spaces = ". .", leaves = "first-1", joins = "first-5" },
]
kong = { footprints = 4 }
"""
"""The text of a board file."""
