"""What tells one version of a rule from another."""

from typing import Any, Literal, NamedTuple

from stocs_desktop.campaign.house_rules.layout import Layout


class Difference(NamedTuple):
    kind: Literal["added", "removed", "changed", "moved"]
    row: str
    detail: str

    def __str__(self) -> str:
        if self.kind == "changed":
            return f"{self.row}: {self.detail}" if self.row else self.detail
        return f"{self.row} is {self.kind}" + f" ({self.detail})" * bool(self.detail)


def differences(layout: Layout, old: Any, new: Any) -> list[Difference]:
    if old == new:
        return []
    before, after = (
        {layout.identity(place, cells): (layout.row_name(place, cells), cells) for place, cells in enumerate(rows)}
        for rows in (layout.rows(old), layout.rows(new))
    )
    found = []
    for identity, (name, cells) in after.items():
        if identity not in before:
            found.append(Difference("added", name, layout.phrase(cells, layout.key_places)))
        elif len(layout.columns) == 1 and cells != before[identity][1]:
            found.append(Difference("changed", name, f"{layout.phrase(before[identity][1])} → {layout.phrase(cells)}"))
        elif changes := [
            f"{column.heading} {column.write(was) or 'none'} → {column.write(cell) or 'none'}"
            for column, was, cell in zip(layout.columns, before[identity][1], cells, strict=True)
            if was != cell
        ]:
            found.append(Difference("changed", name, "; ".join(changes)))
    found += [
        Difference("removed", name, layout.phrase(cells, layout.key_places))
        for identity, (name, cells) in before.items()
        if identity not in after
    ]
    kept = [identity for identity in before if identity in after], [key for key in after if key in before]
    moved = next((now for was, now in zip(*kept, strict=True) if was != now), None)
    return found if moved is None else [*found, Difference("moved", after[moved][0], "the order of rows differs")]
