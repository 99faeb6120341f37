"""The controls of the die view: a table of faces and their counts, the prior's α, and the face to predict."""

from dataclasses import replace
from fractions import Fraction
from typing import Self

from bayesviz import kit
from bayesviz.kit import say, vocabulary
from bayesviz.topics.naive_bayes import ALPHAS

MAX_COUNT = 10**9
FACE_ROWS = kit.Lines(
    2, 12, lambda number: say("face {number}", number=number), say("Add face"), say("The number of faces")
)
EXAMPLE_WORDS = vocabulary(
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
        lead=True,  # the main slider of the page
        help=say("The prior is Dirichlet(α, …, α). At 1 it is flat."),
    )
    asked = kit.Choice(say("Face to predict"), "2", lambda s: {str(n): name for n, name in enumerate(s.names(), 1)})
    faces = kit.Grid(
        say("Faces"),
        kit.read_cells("face_count~sun_3~moon_0~star_1"),
        rows=FACE_ROWS,
        columns=replace(kit.COLUMNS, least=2, most=2),
        fixed_columns=2,
        row_name=FACE_ROWS.name("{number}"),
        as_typed=[0, 1],  # In these columns a comma is never a decimal mark.
        # These cells are translated: the examples' words, and the default names of new rows.
        words=EXAMPLE_WORDS | {name: name for name in map(FACE_ROWS.name, range(1, 2 * FACE_ROWS.most))},
        longest=24,
        help=say("A name, and how often that face came up: at most {most:,} times.", most=MAX_COUNT),
    )

    def after_change(self, earlier: Self) -> Self:
        """After an edit of the table, give each new row a distinct name, and keep asking about the same face."""
        if self.faces == earlier.faces:
            return self
        settings = self.with_values(faces=kit.name_new_rows(self.faces, earlier.faces, FACE_ROWS.name))
        if self.asked != earlier.asked:
            return settings
        old_rows = kit.trace_edit("faces", earlier, self).rows  # each row's earlier index, or None if it is new
        face = earlier.asked_face()
        return settings.with_values(asked=str(old_rows.index(face) + 1 if face in old_rows else 1))

    def names(self) -> list[str]:
        return kit.distinct_names([row[0] for row in self.faces[1:]], FACE_ROWS)

    def counts(self) -> list[int]:
        return [
            kit.whole_number(row[1].strip() or "0", say("The count of {name}", name=kit.quoted(name)), 0, MAX_COUNT)
            for name, row in zip(self.names(), self.faces[1:], strict=True)
        ]

    def asked_face(self) -> int:
        """Return the index of the face to predict, counting from 0."""
        if self.asked not in map(str, range(1, len(self.faces))):
            raise kit.InputError(
                say("There is no face {face}. Choose another face to predict.", face=kit.quoted(self.asked))
            )
        return int(self.asked) - 1

    def faces_with_counts(self, counts: list[int]) -> str:
        """Return the value of `faces` with its counts replaced, as the text that a URL has for it."""
        header, *rows = self.faces
        return kit.write_cells((header, *((row[0], str(n)) for row, n in zip(rows, counts, strict=True))))
