"""Two cars against one in city streets, by keyboard."""

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QApplication

from stocs_desktop.campaign.actions.roster import SaveCharacter
from stocs_desktop.campaign.stocs.entities import Vehicle
from stocs_desktop.campaign.text.wording import time_text
from tests.support.table import character, snapshot


def garage(referee):
    for name, role in (
        ("Wheels", "player"),
        ("Doc", "player"),
        ("Hunter", "npc"),
        ("Gunman", "npc"),
        ("Second", "npc"),
    ):
        referee.live.do(SaveCharacter(character=character(name, 14 if name == "Gunman" else 10, role)))
    referee.press("Ctrl+3")
    editor = referee.page.screen_named("Vehicles").editor
    for model, side, crew in (
        ("hatchback", "Crew", "wheels doc"),
        ("old saloon", "Hostile", "hunter gunman"),
        ("van", "Hostile", "second"),
    ):
        referee.press("Ctrl+Shift+N")
        referee.type(model)
        referee.press("Return")
        referee.fill(editor.group, side)
        for name in crew.split():
            referee.fill(editor.crew.search, name)
            referee.press("Return")
        referee.click(editor.join)
    referee.click(referee.page.dice["table"])
    referee.press("Ctrl+2", "Shift+C", "Return")
    assert referee.page.screen_name == "Chase"


def board(referee):
    chase = referee.page.screen_named("Chase").board
    return [[chase.cells[id].name for id in column] for column in chase.columns], chase.cells["gap"].words()


def last_log(referee):
    return referee.texts(referee.page.current.log.entries)[0]


def test_close_shoot_ram_crash_and_go_on_on_foot(referee):
    start = snapshot(referee.live.session.store)
    garage(referee)
    assert board(referee) == ([["Old saloon", "Van"], ["Hatchback"]], "Range 2. Quarry now, at the start")
    panel = referee.page.screen_named("Chase").chase
    assert panel.opponent.currentText() == "Pursuers: Hunter"
    assert panel.terms.rows[-2:] == (("Speed class 4 against 3", "+5", "–"), ("Total", "16", "10"))
    assert (panel.needed.text(), panel.odds.rows[0]) == ("16", ("Win", "80.0%"))
    referee.press("Return")
    referee.roll(("Roll for position", 18))
    assert board(referee)[1] == "Range 1. Quarry now, after round 1"

    shown = board(referee)
    referee.restart()
    assert referee.page.screen_name == "Chase" and board(referee) == shown

    referee.press("Space", "Space", "Space", "K")
    attack = referee.page.screen_named("Chase").attack
    assert (attack.attacker.currentText(), attack.target.currentText()) == ("Gunman", "Hatchback")
    assert attack.terms.rows[1:] == (("Chase range 1", "+5"), ("Target size", "+5"), ("Hip fire", "−5"))
    referee.press("Return")
    referee.roll(("To hit Hatchback", 9), ("Damage", "7 7"))
    assert last_log(referee).startswith("Gunman shoots Hatchback: −1 VAM")

    referee.press("Q", "Return")
    assert (
        referee.page.screen_named("Chase").round.text() == "Round 2"
        and QApplication.focusWidget() is referee.page.screen_named("Chase").board
    )
    referee.press("Left", "Y", "Return")
    prompt = referee.page.cards.prompt
    for answer in (2, 66, 7, 15):  # rammed hard, the steering goes, and the crash check fails
        referee.type(answer)
        referee.press("Return")
    assert (prompt.question.full_text, prompt.distances[0].value()) == ("Hatchback crashes. At what speed?", 50)
    referee.type(40)
    referee.press("Return")
    torso, arm = ("Hit location", 3), ("Hit location", 7)
    hurt = [
        ("Crash damage to Wheels", 45),
        torso,
        ("Stay", 2),
        ("Wound class", 1),
        ("Time left (Class II)", 5),
        ("Panic", 1),
        arm,
        arm,
    ]
    referee.roll(*hurt, ("Crash damage to Doc", 4), arm, arm, arm)
    card = (
        referee.page.screen_named("Chase").board.cells[referee.page.screen_named("Chase").board.columns[1][0]].words()
    )
    assert "Crashed" in card and "Wheels Drive 10, −5 Class II 5 hours" in card
    assert referee.page.screen_named("Chase").chase.status.text() == "The quarry can go no further."

    referee.press("Return")
    assert referee.page.screen_name == "Combat" and len(referee.combat.model.keys) == 8
    assert referee.row("Wheels")[2::3] == ["−5", "Class II, 5 hours"]
    referee.select("Wheels")
    referee.press("S", "Ctrl+T")
    referee.type("1 h")
    referee.press("Return")
    referee.roll(("Stabilise Wheels (Class II)", 4), ("Time left (Class III)", 6))
    assert referee.row("Wheels")[5] == "Class III, 6 days"

    while referee.page.undo.isEnabled():
        referee.press("Ctrl+Z")
    assert snapshot(referee.live.session.store) == start


def test_the_quarry_changes_driver_and_terrain_and_escapes(referee):
    garage(referee)
    chase = referee.page.screen_named("Chase")
    referee.press("Left", "Down", "Shift+X")
    assert chase.board.cells["Dropped out"] and board(referee)[0][0] == ["Old saloon", "Van"]
    referee.click_row(chase.order, "Wheels", 1)
    referee.press("H")
    referee.click(chase.health.unconscious)
    referee.press("Q")
    assert chase.chase.offer.text() == "Doc takes the wheel" and not chase.chase.button.isEnabled()
    referee.press("J")
    referee.choose(chase.terrain, "Alleys")
    assert chase.chase.terms.rows[-2][1] == "+0"
    referee.press("Return")
    referee.roll(("Roll for position", 5))
    assert chase.chase.status.text() == "The quarry has escaped." and "The quarry escapes" in last_log(referee)


def test_seats_are_filled_by_dragging_and_the_models_pass_the_tester(demo, qtmodeltester):
    demo.select("Land Rover")
    demo.press("E")
    screen = demo.page.screen_named("Vehicles")
    crew = screen.editor.crew
    dragged = crew.people_model.mimeData([index for index in demo.indexes(crew.people) if "Voss" in index.data()])
    seat = crew.seat_model.index(0, 0)
    assert crew.seat_model.flags(seat) & Qt.ItemFlag.ItemIsDropEnabled
    assert not crew.seat_model.dropMimeData(dragged, Qt.DropAction.CopyAction, -1, -1, QModelIndex())
    assert crew.seat_model.dropMimeData(dragged, Qt.DropAction.CopyAction, -1, -1, seat)
    demo.click_row(crew.seats, "Mara Voss")
    demo.press("B")
    assert demo.texts(crew.seats) == ["Mara Voss, Driver, No belt", "Empty, Passenger"]
    demo.click(screen.editor.add_weapon)
    demo.type("heavy machine")
    demo.press("Return")
    assert demo.texts(crew.seats)[1] == "Empty, Gunner, Heavy machine gun"
    for model in (screen.model, screen.editor.model, crew.seat_model, crew.people_model):
        qtmodeltester.check(model)

    demo.press("Ctrl+2", "Shift+N", "Return")
    assert demo.dialog.terms.rows[0] == ("Drive (Auto)", "12")
    demo.press("Return")
    assert "Mara Voss drives Land Rover" in "".join(demo.texts(demo.combat.log.entries)[:3])


def test_converting_repairing_and_travelling(demo):
    demo.press("Ctrl+3")
    screen = demo.page.screen_named("Vehicles")
    demo.menu(screen.menu, "Convert")
    demo.type("Coupé")
    demo.fill(demo.dialog.kmh, 207)
    assert demo.dialog.figures.text().endswith("Speed class 5.")
    demo.press("Return")
    demo.fill(screen.editor.vam, 10)
    assert "Coupé, Crew, Wrecked" in demo.texts(screen.vehicles)
    demo.click(screen.editor.repair)
    assert demo.view.get(Vehicle, screen.editor.id).wear.vam == 0

    now = demo.view.now
    demo.menu(screen.menu, "Travel")
    demo.fill(demo.dialog.km, 7)
    assert demo.dialog.about.text() == f"18 minutes, arriving {time_text(now + 1080)}. $15 each, $60 in all."
    demo.press("Return")
    assert demo.page.cards.notice.follow_up.text().startswith("Continue") and demo.view.now == now + 30


def test_the_demo_holds_a_chase(demo):
    demo.press("Ctrl+4")
    demo.click(demo.page.screen_named("Chase").resume)
    assert board(demo) == (
        [["Blue saloon", "Grey pickup"], ["Harbour jeep", "Trail bike"]],
        "Range 2. Quarry now, after round 4",
    )


def test_a_chase_with_nobody_aboard_asks_for_a_driver(demo):
    demo.select("Land Rover")
    demo.press("F2")
    demo.fill(demo.dialog.arrival.side.lineEdit(), "Parked")
    demo.press("Return", "Ctrl+4", "Shift+C")
    demo.choose(demo.dialog.groups["rover"], "Quarry")
    demo.press("Return")
    chase = demo.page.screen_named("Chase")
    assert QApplication.focusWidget() is chase.board and "No driver" in chase.board.cells["rover"].words()
    demo.press("Return")
    demo.type("voss")
    demo.press("Return", "Esc")
    assert chase.chase.button.text() == "Roll for position"
