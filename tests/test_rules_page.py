import runpy
from pathlib import Path

from tests.support.house import EVERY_RULE


def test_the_rules_page_lists_every_supplied_value_as_it_is_now():
    script = runpy.run_path(str(Path(__file__).parents[1] / "docs" / "make_rules.py"))
    written = script["PAGE"].read_text(encoding="utf-8")
    assert written == script["page"](), "docs/rules.md is stale: run python docs/make_rules.py"
    assert all(layout.rule.about in written for layout in EVERY_RULE if layout.rule.origin == "supplied")
