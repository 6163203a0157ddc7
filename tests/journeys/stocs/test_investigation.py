from stocs_desktop.campaign.actions.roster import SaveCharacter
from stocs_desktop.campaign.stocs.lookups import condition_of
from tests.support.table import character, snapshot


def test_the_books_investigation_of_the_shady_company(referee, qtmodeltester):
    for name, skill in (("Ana", 14), ("Ben", 12), ("Cy", 9)):
        referee.live.do(SaveCharacter(character=character(name, role="player", skills={"Research": skill})))
    referee.click(referee.page.rail["Tasks"])
    screen = referee.page.screen_named("Tasks")
    referee.click(screen.party)
    referee.press("Ctrl+Shift+N")
    form = referee.dialog
    referee.type("Shady realtors")
    referee.choose(form.resources, "Below Average")
    assert form.outlook.text().startswith("Target 16:")
    referee.choose(form.resources, "Average")  # they hire a private investigator
    referee.fill(form.numbers["needed"], "20")
    referee.click(form.hidden)
    referee.fill(form.steps, "3: It owns no houses")
    assert form.outlook.text() == "Target 21: 95% each period. Expected to finish in about 3 weeks of work."
    referee.click(form.ok)

    tab = screen.extended.panel
    for model in (tab.model, screen.model):
        qtmodeltester.check(model)
    referee.click(referee.page.dice["table"])
    referee.click(tab.one)
    referee.roll(("A period’s work", "4"))
    assert referee.texts(screen.log.entries)[0].startswith("Shady realtors, period 1: +1: 1 so far")
    before = snapshot(referee.live.session.store)
    referee.click(tab.news)
    referee.roll(("A period’s work", "1"))
    assert "It owns no houses" in referee.page.cards.notice.message.text()
    assert referee.texts(tab.projects) == ["Shady realtors, Research. Next roll in 1 day, 3 of 20 (hidden)"]
    assert referee.page.clock.text() == "Day 3, 08:00:00"

    referee.click(tab.estimate)
    referee.press("Return")
    referee.roll(("Estimate", "14"))
    assert "20 successes needed" in referee.page.cards.notice.message.text()
    referee.click(referee.page.dice["app"])
    referee.click(tab.news)
    assert "Shady realtors is complete" in referee.page.cards.notice.message.text() and not tab.one.isEnabled()
    referee.restart()
    referee.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert snapshot(referee.live.session.store) == before


def test_the_books_biochemists_hurry(referee):
    referee.live.do(SaveCharacter(character=character("Fred", role="player", skills={"Science": 14})))
    referee.page.show_screen("Tasks")
    tab = referee.page.screen_named("Tasks").task.panel
    referee.choose(tab.skill, "Science")
    referee.choose(tab.mode, "All as one team")
    targets = []
    for hired, pace in (("7, 3, 7", "Full"), ("7, 3, 7", "Half"), ("7, 3, 7", "A quarter"), ("3, 12 x 7", "Full")):
        referee.fill(tab.hired, hired)
        referee.choose(tab.pace, pace)
        targets.append(tab.needed.text())
    assert targets == ["19", "9", "4", "24"]
    referee.fill(tab.span, "20 h")
    referee.press("Return")
    assert referee.page.cards.notice.message.text().startswith("Fred’s team rolls Science")
    assert referee.page.clock.text() == "Day 2, 04:00:00"
    referee.fill(tab.hired, "lots")
    assert "Type the helpers’ skills" in tab.problem.text() and not tab.button.isEnabled()


def test_downtime_for_the_party(referee):
    referee.live.do(SaveCharacter(character=character("Ana", role="player")))
    referee.live.do(SaveCharacter(character=character("Doc", role="player", skills={"Medicine": 16})))
    referee.page.show_screen("Tasks")
    screen = referee.page.screen_named("Tasks")
    tab = screen.downtime.open()
    referee.click(referee.page.dice["table"])
    referee.fill(tab.loss, "2")
    referee.click(tab.buttons["endure"])
    referee.roll(("Survive the day", "17"))
    referee.click(tab.buttons["stay_awake"])
    referee.roll(("Stay awake", "8"))
    assert referee.texts(screen.people)[0] == "Ana, −2 AAM, exhausted"
    referee.click(tab.buttons["sleep"])
    referee.click(tab.buttons["fall_ill"])
    referee.roll(("Time left (Class III)", "5"))
    assert referee.texts(screen.people)[0] == "Ana, −2 dying"
    assert tab.medic.currentText() == "Doc, Nursing 16"
    referee.fill(tab.span, "2 weeks")
    referee.click(tab.buttons["rest"])
    referee.roll(("Stabilise Ana", "16"))

    assert not condition_of(referee.view, "Ana").wounds
    referee.fill(screen.dice, "2d6+100")
    referee.press("Return")
    assert referee.page.cards.notice.message.text().startswith("Dice: 2d6+100: 1")
