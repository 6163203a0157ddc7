from stocs_desktop.rules.common.dice import Roll


class ScriptedDice:
    """Faces by purpose, in the order rolled. Asking for a die that is not listed is a failure."""

    def __init__(self, faces):
        self.left = {purpose: list(listed) for purpose, listed in faces.items()}

    def roll(self, ask):
        listed = self.left.get(ask.purpose, [])
        assert len(listed) >= ask.count, f"the rules asked for an unlisted {ask.purpose} die"
        faces, listed[:] = listed[: ask.count], listed[ask.count :]
        assert all(1 <= face <= ask.sides for face in faces), f"{faces} are not faces of a d{ask.sides}"
        return Roll.of(*faces)

    def boost(self, ask):
        return ()

    def unused(self):
        return {purpose: listed for purpose, listed in self.left.items() if listed}
