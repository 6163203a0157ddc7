"""Driving, chases and travel in words."""

from stocs_desktop.campaign.stocs.check_words import check_text, verdict_text
from stocs_desktop.campaign.stocs.events.vehicles import (
    Burned,
    ChaseChanged,
    CrashChecked,
    Crashed,
    Drove,
    GotOut,
    Jockeyed,
    Rammed,
    Regrouped,
    SetOut,
    TookControls,
    VehicleBefell,
)
from stocs_desktop.campaign.stocs.narration.checks import check_outline
from stocs_desktop.campaign.text.story import Story, group_does, narrate, overt
from stocs_desktop.campaign.text.wording import money, number, span_text
from stocs_desktop.rules.stocs.tasks import Check


def _drive_roll(title: str, check: Check, result: str) -> Story:
    return Story(title, result, (f"{check_text(check)}: {verdict_text(check)}",), "text", outline=check_outline(check))


@narrate.register
def _drove(event: Drove) -> Story:
    if event.check.fumble:
        result = "Crash check"
    else:
        result = f"{'Full' if event.check.success else 'Half'} move, up to {event.metres} m"
    return _drive_roll(f"{event.driver.name} drives {event.vehicle.name}", event.check, result)


@narrate.register
def _rammed(event: Rammed) -> Story:
    if event.check.success:
        result = "Rams home"
    elif event.check.fumble:
        result = "Harms only itself"
    else:
        result = "Both take it"
    return _drive_roll(f"{event.driver.name} rams {event.target.name}", event.check, f"{result}, {event.dice}d10")


@narrate.register
def _crash_checked(event: CrashChecked) -> Story:
    result = f"Skids, {number(-event.skid_vam)} VAM" if event.check.success else "Loses control"
    return _drive_roll(f"{event.driver.name} fights to hold {event.vehicle.name}", event.check, result)


@narrate.register
def _crashed(event: Crashed) -> Story:
    return overt(f"{event.vehicle.name} crashes", f"{event.kmh} km/h")


@narrate.register
def _burned(event: Burned) -> Story:
    result = f"VAM now {number(-event.vam)}"
    if event.stoppage:
        result += f", {event.stoppage}"
    return overt(f"{event.vehicle.name} burns", result)


@narrate.register
def _vehicle_befell(event: VehicleBefell) -> Story:
    words = {
        "steadied": "comes out of its skid",
        "ran dry": "runs out of fuel",
        "repaired": "is repaired",
        "left behind": "is left behind",
    }
    return overt(f"{event.vehicle.name} {words[event.what]}")


@narrate.register
def _took_controls(event: TookControls) -> Story:
    return overt(f"{event.who.name} takes the controls of {event.vehicle.name}")


@narrate.register
def _got_out(event: GotOut) -> Story:
    return overt(f"{group_does(event.group, 'gets', 'get')} out of {event.vehicle.name}")


@narrate.register
def _jockeyed(event: Jockeyed) -> Story:
    if event.escaped:
        result = "The quarry escapes"
    elif event.after > event.before:
        result = f"Opens to Range {event.after}"
    elif event.after < event.before:
        result = f"Closes to Range {event.after}"
    else:
        result = f"Holds at Range {event.after}"
    return _drive_roll(f"{event.driver.name} rolls for position", event.check, result)


@narrate.register
def _regrouped(event: Regrouped) -> Story:
    if event.group:
        return overt(f"{group_does(event.vehicles, 'joins', 'join')} the {event.group}")
    return overt(f"{group_does(event.vehicles, 'drops', 'drop')} out")


@narrate.register
def _chase_changed(event: ChaseChanged) -> Story:
    match event.what:
        case "began":
            return Story("The chase is on", f"{event.terrain}, Range {event.band}")
        case "terrain":
            return Story("The terrain changes", event.terrain)
        case "gap":
            return Story("Referee’s ruling on the gap", f"Range {event.band}")
        case "cornered":
            return Story("The quarry is cornered")
        case "on foot":
            return Story("The fight goes on on foot", f"{event.metres} m apart")


@narrate.register
def _set_out(event: SetOut) -> Story:
    transport = event.transport
    title = f"{group_does(event.group, 'sets', 'set')} out"
    lines = [f"{transport.name}: {event.km} km at {transport.km_a_day} km a day, {span_text(event.seconds)} in all"]
    if event.fare:
        lines.append(f"Fare {money(event.fare)} each, {money(event.fare * len(event.group))} together")
    lines += [f"{name} had only {money(cash)}, and now owes the rest" for name, cash in event.debtors]
    if not event.lame_horse_of:
        return Story(title, "", tuple(lines))
    km = min(event.km, event.lame_on_day * transport.km_a_day)
    lines.append(
        f"{event.lame_horse_of.name}’s horse goes lame on day {event.lame_on_day} (d20 rolled 1), after {km} km"
    )
    return Story(title, "A horse goes lame", tuple(lines))
