"""How many inputs the common jobs take. A key, a click or one typed value counts as one."""


def test_five_copies_of_an_enemy_take_three(demo):
    demo.press("A")
    demo.type("5 thug")
    demo.press("Return")
    assert [name for name in demo.texts(demo.combat.order, 1) if "Thug" in name] == [
        f"Thug {n}, Hostile" for n in range(1, 6)
    ]
    assert demo.inputs == 3


def test_an_attack_on_a_new_target_with_all_its_consequences_takes_two(demo):
    demo.select("Ansel Rook")
    demo.press("Return")
    assert demo.last_log.startswith("Mara Voss shoots Ansel Rook")
    assert "Wound class d10" in demo.last_log
    assert demo.row("Ansel Rook")[2] != "0"
    assert demo.inputs == 2


def test_table_damage_takes_three(demo):
    demo.select("Ansel Rook")
    demo.type(17)
    demo.press("Return")
    assert demo.last_log.startswith("Ansel Rook takes damage") and "17 damage" in demo.last_log
    assert demo.row("Ansel Rook")[2] != "0"
    assert demo.inputs == 3


def test_next_turn_and_undo_take_one_each(demo):
    demo.press("Space")
    assert (demo.row("Dario Kessler")[4], demo.inputs) == ("Acting now", 1)
    demo.press("Ctrl+Z")
    assert (demo.row("Dario Kessler")[4], demo.inputs) == ("Up next", 2)
