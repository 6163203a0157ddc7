from random import Random

from msgspec.structs import replace

from stocs_desktop.campaign.actions.combatants import CreateAndJoin
from stocs_desktop.campaign.actions.turns import NextTurn
from stocs_desktop.campaign.engine.order import turn_order
from stocs_desktop.campaign.engine.session import Done, Session, new_campaign
from stocs_desktop.campaign.model.entities import Character
from stocs_desktop.campaign.model.entries import with_effects
from stocs_desktop.campaign.model.stored import KINDS
from stocs_desktop.campaign.text.story import narrate
from stocs_desktop.campaign.traveller.stat_lines import parse_profile, parse_skills
from stocs_desktop.rules.common.dice import Roll
from stocs_desktop.rules.games import default_rulebook
from stocs_desktop.rules.stocs.characters.sheet import Sheet
from stocs_desktop.rules.traveller.profile import Profile
from stocs_desktop.storage.opening import create_campaign, open_campaign

RULES = default_rulebook("stocs")
GEAR = {item.name: item for item in (*RULES.weapons, *RULES.armour)}


def character(name, dex=10, role="npc", weapons=("Service pistol",), armour=(), skills=None, **scores):
    """CON 12 and DL 5, like the book's Fred; 10 in everything else. Ids are names, for weapons too."""
    sheet = Sheet(
        scores={"STR": 13, "CON": 12, "DEX": dex} | scores,
        aptitude=10,
        typed_skills=skills or {},
        weapons=tuple(replace(GEAR[name], id=name) for name in weapons),
        armour=tuple(GEAR[name] for name in armour),
    )
    return Character(name, name, sheet, role)


def spacer(name, code="777777", role="npc", skills="Gun Combat 1", weapons=("Service pistol",), armour=()):
    """A 2D6 character. The id is the name."""
    rules = default_rulebook("traveller")
    gear = {thing.name: thing for thing in (*rules.weapons, *rules.armour)}
    carried = tuple(replace(gear[name], id=name) for name in weapons), tuple(gear[name] for name in armour)
    return Character(name, name, Profile(parse_profile(code), parse_skills(skills), *carried), role)


def stories_of(done):
    """Each cause, and then its effects."""
    return [narrate(entry.event) for cause in done.entries for entry, _ in with_effects(cause)]


def snapshot(store):
    """Every entity and every log entry."""
    rows = {
        (kind.__name__, row.id): store.find(kind, row.id) for kind in KINDS.values() for row in store.listings(kind)
    }
    return rows, [entry for _, entry in store.log(100_000)]


class Table:
    """A campaign file played through its session."""

    def __init__(self, path, game="stocs"):
        self.path = path if path.exists() else self.create(path, game)
        self._open()

    @staticmethod
    def create(path, game="stocs"):
        create_campaign(path, new_campaign(path.stem, game))
        return path

    def _open(self):
        self.store = open_campaign(self.path)
        self.session = Session(self.store, Random(1))
        self.view = self.session.view

    def reopen(self):
        self.store.close()
        self._open()

    def do(self, action, *typed):
        """Given dice are typed in, and must be exactly those that the action asks for."""
        if not typed:
            return self.session.perform(action)
        self.session.set_dice_mode("table")
        outcome = self.session.perform(action)
        for text in typed:
            outcome = self.session.answer(str(text))
        assert isinstance(outcome, Done), f"still asking for {outcome.ask.label}"
        self.session.set_dice_mode("app")
        return outcome

    def roll(self, action, *faces):
        return self.session.perform(action, tuple(Roll.of(face) for face in faces))

    def join(self, *characters):
        for joining in characters:
            self.do(CreateAndJoin(character=joining))

    def turns(self, count):
        """The (round, actor) of the next turns."""
        taken = []
        for _ in range(count):
            self.do(NextTurn())
            taken.append((self.view.fight.round, self.view.fight.actor))
        return taken

    def names(self):
        return [self.view.participant(c.who).name for c in turn_order(self.view, self.view.fight)]

    def stories(self, count=1):
        """As the log shows them: newest first, with effects under their cause."""
        entries = (entry for _, cause in self.store.log(count) for entry, _ in with_effects(cause))
        return [narrate(entry.event) for entry in entries][:count]
