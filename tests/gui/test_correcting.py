from stocs_desktop.campaign.actions.combatants import CreateAndJoin
from stocs_desktop.campaign.stocs.actions.attacks import Attack
from stocs_desktop.rules.common.dice import Roll
from tests.support.table import character, snapshot


def test_a_vest_noticed_three_actions_late(referee):
    for joining in (character("Ana", 14), character("Fred", 12), character("Cy", 10)):
        referee.live.do(CreateAndJoin(character=joining))
    referee.press("Space")
    referee.live.attempt(
        Attack(attacker="Ana", target="Fred"), tuple(Roll.of(*faces) for faces in ([5], [3], [7, 7], [15], [2], [6]))
    )
    referee.press("Space")
    referee.live.do(Attack(attacker="Cy", target="Ana"))
    referee.select("Fred")
    referee.press("S")
    before, log = snapshot(referee.live.session.store), referee.combat.log
    later = next(text for text in referee.texts(log.entries) if text.startswith("Cy shoots"))

    referee.click_row(log.entries, "Ana shoots Fred")
    referee.press("F2")
    form = referee.dialog
    assert not form.ok.isEnabled()
    referee.fill(form.dice[0], "25")
    assert form.warning.text() == "A d20 has no 25."
    referee.fill(form.dice[0], "5")
    referee.choose(form.armour, "Had on: Kevlar vest")
    preview = form.preview.toPlainText()
    assert "Ana shoots Fred: −4 AAM, Class II, unconscious → No wound" in preview
    assert (
        preview.startswith("Stabilising Fred can no longer happen") and snapshot(referee.live.session.store) == before
    )
    referee.click(form.ok)

    assert referee.row("Fred")[2] == "0"
    shown = referee.texts(log.entries)
    assert later in shown and sum(text.startswith("Ana shoots Fred") for text in shown) == 1
    referee.press("Ctrl+Z")
    assert snapshot(referee.live.session.store) == before
    assert any("Ana shoots Fred: −4 AAM" in text for text in referee.texts(log.entries))


def test_the_new_dice_of_the_preview_are_the_ones_that_count(referee):
    for joining in (character("Ana"), character("Fred")):
        referee.live.do(CreateAndJoin(character=joining))
    referee.live.attempt(Attack(attacker="Ana", target="Fred"), (Roll.of(12),))
    referee.press("Ctrl+Shift+K")
    referee.fill(referee.dialog.numbers["modifier"], "5")
    promised = referee.dialog.preview.toPlainText().split("\n\n")
    referee.press("Return")
    assert promised[0].startswith("Ana shoots Fred: Miss →") and referee.last_log.split("\n")[1:] == promised
