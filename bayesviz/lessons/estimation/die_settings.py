"""The faces of a die, their counts and the prior."""

from dataclasses import replace
from fractions import Fraction
from typing import Self

from bayesviz import kit
from bayesviz.kit import say, vocabulary
from bayesviz.topics.naive_bayes import ALPHAS

MAX_COUNT = 10**9
FACES = kit.Lines(
    2, 12, lambda number: say("face {number}", number=number), say("Add face"), say("The number of faces")
)
WORDS = vocabulary(
    "in an example’s table of a die’s faces, or of words",
    "face, count, sun, moon, star, cloud, word, free, lunch, win, today",
)


class DieSettings(kit.Settings):
    alpha = kit.Slider(
        say("α, added to each count"),
        Fraction(1),
        ALPHAS,
        limits=(0, 10_000),
        decimals=6,
        lead=True,
        help=say("The prior is Dirichlet(α, …, α). At 1 it is flat."),
    )
    asked = kit.Choice(say("Face to predict"), "2", lambda s: {str(n): name for n, name in enumerate(s.names(), 1)})
    faces = kit.Grid(
        say("Faces"),
        kit.read_cells("face_count~sun_3~moon_0~star_1"),
        rows=FACES,
        columns=replace(kit.COLUMNS, least=2, most=2),
        kept=2,
        row_name=FACES.name("{number}"),
        as_typed=[0, 1],
        words=WORDS | {name: name for name in map(FACES.name, range(1, 2 * FACES.most))},
        longest=24,
        help=say("A name, and how often that face came up: at most {most:,} times.", most=MAX_COUNT),
    )

    def after_change(self, earlier: Self) -> Self:
        """A new face gets a name of its own, and the question stays with its face."""
        if self.faces == earlier.faces:
            return self
        settings = self.with_values(faces=kit.name_new_rows(self.faces, earlier.faces, FACES.name))
        if self.asked != earlier.asked:
            return settings
        kept, face = kit.trace_edit("faces", earlier, self).rows, earlier.face()
        return settings.with_values(asked=str(kept.index(face) + 1 if face in kept else 1))

    def names(self) -> list[str]:
        return kit.distinct_names([row[0] for row in self.faces[1:]], FACES)

    def counts(self) -> list[int]:
        return [
            kit.whole_number(row[1].strip() or "0", say("The count of {name}", name=kit.quoted(name)), 0, MAX_COUNT)
            for name, row in zip(self.names(), self.faces[1:], strict=True)
        ]

    def face(self) -> int:
        if self.asked not in map(str, range(1, len(self.faces))):
            raise kit.InputError(
                say("There is no face {face}. Choose another face to predict.", face=kit.quoted(self.asked))
            )
        return int(self.asked) - 1

    def recounted(self, counts: list[int]) -> str:
        """The table with these counts, as a link has it."""
        header, *rows = self.faces
        return kit.write_cells((header, *((row[0], str(n)) for row, n in zip(rows, counts, strict=True))))
