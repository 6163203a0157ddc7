"""Random edits to any rule, out to the bounds of each cell."""

from contextlib import suppress
from itertools import pairwise

from msgspec.structs import replace

from stocs_desktop.campaign.house_rules.checks import value_of, with_dependants
from stocs_desktop.campaign.house_rules.columns import Things
from stocs_desktop.campaign.house_rules.layout import layouts
from stocs_desktop.campaign.house_rules.notation import Faces, Number, Options, Several, Switch, Throw, Words
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.rules.common.dice import Pool
from stocs_desktop.rules.games import GAME_TITLES, default_rulebook

EVERY_RULE = [layout for game in GAME_TITLES for layout in layouts(game).values()]
AWKWARD = (
    *("=1+1", "-5", "2-6", "+2", "@x", "'tis", "Łukasz", "李雷", "<b>Bob</b> & Co", "Tank gun, HE", "a; b: c", "1,000"),
    *('The "Duke"', '"', "Do or die", "May 5", "TRUE", "007", "Name", "x" * 80),
)


def any_cell(random, notation):
    match notation:
        case Number(whole=whole, least=least, most=most):
            near = min(most, max(least, random.randint(-12, 30)))
            odd = least + random.choice((0.125, 1.125, 1 / 3, 1e-7)) if not whole else near
            return (int if whole else float)(random.choice((least, least, most, near, odd)))
        case Throw():
            return Pool(random.choice((0, 1, 3, 9, 40, 1000)), random.choice((-999_999, -30, -1, 0, 1, 50, 999_999)))
        case Switch():
            return random.random() < 0.5
        case Options(options=options):
            return random.choice(options)
        case Words():
            return random.choice(AWKWARD)
        case Faces(sides=sides):
            return tuple(sorted(random.choices(range(1, sides + 1), k=2)))
        case Several(item=item):
            return tuple(filter(None, (any_cell(random, item) for _ in range(random.randrange(3)))))
        case Things(kind=kind):
            return (kind(**any_thing(random, notation)),) * random.randrange(3)
    raise TypeError(notation)


def any_thing(random, things):
    needed = things.kind.__struct_fields__[: -len(things.kind.__struct_defaults__)]
    return {c.field: any_cell(random, c.notation) for c in things.columns if c.field in needed or random.random() < 0.2}


def edited(random, layout, rows):
    rows = list(rows)
    if layout.rule.die:
        cuts = sorted({0, layout.rule.die, *random.sample(range(layout.rule.die), random.randrange(4))})
        return [((low + 1, high), random.choice(rows)[1]) for low, high in pairwise(cuts)]
    if layout.grows and random.random() < 0.2:
        kept = sorted(random.sample(range(len(rows)), min(len(rows), random.randrange(3))))
        return [rows[place] for place in kept]
    if rows:
        place, n = random.randrange(len(rows)), random.randrange(len(layout.columns))
        cells = (*rows[place][:n], any_cell(random, layout.columns[n].notation), *rows[place][n + 1 :])
        rows[place : place + (random.random() < 0.8 or not layout.grows)] = [cells]
    return rows


def house_rulebook(random, game, share=1.0):
    """The defaults, with edits tried on that share of the rules. Those that the checks refuse are dropped."""
    rulebook = default_rulebook(game)
    for key, layout in layouts(game).items():
        for _ in range(min(3 * len(layout.columns), 30) * (random.random() < share)):
            with suppress(Refusal):
                value = value_of(layout, edited(random, layout, layout.rows(getattr(rulebook, key))))
                rulebook = replace(rulebook, **with_dependants(game, rulebook, {key: value}))
    return rulebook
