"""The urns, the draws and the priors, as people type them."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any, Self

from bayesviz import kit
from bayesviz.inference.table import with_share
from bayesviz.inference.urns import Urns
from bayesviz.kit import plural, say
from bayesviz.lessons.urns.colours import BALLS, ball_tone, initials
from bayesviz.lessons.urns.figures import Ball

MAX_BALLS, MAX_DRAWS = 1_000_000, 2_000
GAPS = " ,;"  # may stand between the draws
REMOVED = "?"  # a draw of a colour that the urns no longer have
URNS = kit.Lines(2, 12, lambda number: say("urn {number}", number=number), say("Add urn"), say("The number of urns"))
COLOURS = kit.Lines(
    1, 6, lambda number: say("colour {number}", number=number), say("Add colour"), say("The number of colours")
)


class Drawing(kit.Settings):
    urns = kit.Grid(
        say("Balls in each urn"),
        kit.read_cells("red_black~3_3~2_4~5_1"),
        rows=URNS,
        columns=COLOURS,
        blank="0",
        spare_names=tuple(BALLS.values()),
        copies_rows=True,
        as_typed=range(COLOURS.most),
        longest=20,
        words=BALLS,
        help=say("Up to {most:,} balls of a colour.", most=MAX_BALLS),
    )
    draws = kit.Text(
        say("Draws, one letter a ball"),
        "r",
        longest=2 * MAX_DRAWS,
        when=lambda s: not s.mystery,
        holds="letters",
        words=lambda s: {letter: letter for letter in s.initials()},
        help=say("A colour’s letter is the first in its name that no earlier colour has taken."),
    )
    replace = kit.Switch(say("Put each ball back"), True)

    def initials(self) -> list[str]:
        return initials(self.urns[0])

    def letters(self) -> dict[str, str]:
        return dict(zip(self.initials(), kit.distinct_names(self.urns[0], COLOURS), strict=True))


class UrnSettings(Drawing):
    prior = kit.Slider(
        lambda s: say("Prior of {urn}", urn=s.called(s.chosen_urn())),
        lambda s: s.typed_priors()[s.chosen_urn()],
        lambda s: kit.steps(0, 1, "0.01", "3/13", "1/3", "2/3", s.typed_priors()[s.chosen_urn()]),
        limits=(0, 1),
        lead=True,
        show=kit.brief,
        help=say("The other urns share the rest in their old proportions."),
    )
    focus = kit.Choice(
        say("Urn on the slider"),
        lambda s: str(len(s.urns) - 1),
        lambda s: {str(i): name for i, name in enumerate(s.headings(), 1)},
        rare=True,
    )
    priors = kit.Text(
        say("Priors of all urns"),
        "",
        placeholder=say("equal; or 1/2  0.3  20%"),
        resets=("prior",),
        longest=400,
        holds="numbers",
        in_use=lambda s: s.written_priors() if "prior" in s.chosen else "",
        note=lambda s: (
            "" if "prior" in s.chosen else kit.normalisation_note(kit.split_weights(s.priors), s.typed_priors())
        ),
        help=say("One weight for each urn. They need not add up to 1."),
    )
    names = kit.Row(
        say("Names of the urns"),
        (),
        fields=lambda s: dict.fromkeys(map(URNS.name, range(1, len(s.urns)))),
        blank=say("by its number"),
        as_typed=True,
        rare=True,
    )
    colours = kit.Row(
        say("Draw the balls in"),
        ("",),
        fields=lambda s: dict.fromkeys(s.letters().values(), BALLS),
        blank=say("by its name"),
        rare=True,
    )

    def balls(self) -> dict[str, Ball]:
        letters, chosen = self.letters(), dict(enumerate(self.colours))
        tones = [ball_tone(chosen.get(i) or name) for i, name in enumerate(letters.values())]
        return {
            name: Ball(tone, letter if tone == "neutral" or tones.count(tone) > 1 else "")
            for (letter, name), tone in zip(letters.items(), tones, strict=True)
        }

    def name_of(self, urn: int) -> str:
        return (dict(enumerate(self.names)).get(urn) or "").strip()

    def called(self, urn: int) -> str:
        """Within a sentence."""
        return kit.shorten(self.name_of(urn), 30) or URNS.name(urn + 1)

    def headings(self) -> list[str]:
        numbers = range(1, len(self.urns))
        return kit.distinct_names([self.name_of(n - 1) or say("Urn {number}", number=n) for n in numbers], URNS)

    def chosen_urn(self) -> int:
        if self.focus not in [str(i) for i in range(1, len(self.urns))]:
            raise kit.InputError(
                say(
                    "There is no urn {urn}. Choose the urn on the slider under More settings.",
                    urn=kit.quoted(self.focus),
                )
            )
        return int(self.focus) - 1

    def with_translated_names(self, words: Mapping[str, str]) -> Self:
        renamed = initials([words.get(name, name) for name in self.urns[0]])
        letters = dict(zip(self.initials(), renamed, strict=True))
        return self.with_values(draws="".join(letters.get(letter, letter) for letter in self.draws.lower()))

    def after_change(self, earlier: Self) -> Self:
        if self.urns == earlier.urns and "urns" not in earlier.grid_edits:
            passed = self.focus != earlier.focus and self.priors == earlier.priors and "prior" in earlier.chosen
            return self._refocused(earlier) if passed else self
        origins = kit.trace_edit("urns", earlier, self)
        return self._following_colours(earlier, origins.columns)._following_urns(earlier, origins.rows)

    def _following_colours(self, earlier: Self, columns: list[int | None]) -> Self:
        """The draws and the chosen tones stay with their colours."""
        changes: dict[str, Any] = {}
        if any(self.colours):
            tones = dict(enumerate(self.colours))
            changes["colours"] = tuple("" if was is None else tones.get(was, "") for was in columns)
        old, draws = earlier.initials(), self.draws.lower()
        # A draw of a removed colour must not turn into one of another.
        letters = dict.fromkeys(old, REMOVED)
        letters |= {old[was]: new for was, new in zip(columns, self.initials(), strict=True) if was is not None}
        # Draws with letters that no colour had were typed ahead, for the names that the colours are being given.
        typed_ahead = bool(set(draws) - {*old, *GAPS, REMOVED})
        if self.draws == earlier.draws and not typed_ahead and list(letters.values()) != old:
            changes["draws"] = "".join(letters.get(letter, letter) for letter in draws)
        return self.with_values(**changes)

    def _following_urns(self, earlier: Self, urns: list[int | None]) -> Self:
        """The priors, the names and the slider stay with their urns. A new urn has the prior of the last."""
        if urns == list(range(len(earlier.urns) - 1)):
            return self
        changes: dict[str, Any] = {}
        if any(self.names):
            changes["names"] = tuple("" if was is None else self.name_of(was) for was in urns)
        with suppress(kit.InputError):  # priors that cannot be read stay as they were typed
            if len(typed := kit.split_weights(self.priors)) == len(earlier.urns) - 1:
                changes["priors"] = " ".join(typed[-1 if was is None else was] for was in urns)
        if earlier.chosen_urn() not in urns:
            return self.with_values(**changes).without("focus", "prior")
        if self.chosen.keys() & {"focus", "prior"}:
            changes["focus"] = str(urns.index(earlier.chosen_urn()) + 1)
        return self.with_values(**changes)

    def _refocused(self, earlier: Self) -> Self:
        """The slider passes to another urn, so what it had set is written into the priors of all."""
        dragged = self.chosen.get("prior") != earlier.chosen["prior"]
        return (self if dragged else self.without("prior")).with_values(priors=earlier.written_priors())

    def written_priors(self) -> str:
        """The priors of all urns as the slider has them."""
        return " ".join(kit.write_weights(self.all_priors()))

    def all_priors(self) -> list[Fraction]:
        return with_share(self.typed_priors(), self.chosen_urn(), self.prior)

    def typed_priors(self) -> list[Fraction]:
        names = [URNS.name(number) for number in range(1, len(self.urns))]
        return kit.read_priors(kit.split_weights(self.priors), names, plural("{n} urn", "{n} urns", len(names)))


@kit.remember
def drawn_from(settings: Drawing) -> Urns:
    letters = settings.letters()
    contents = [
        {colour: _balls(cell, colour, urn) for colour, cell in zip(letters.values(), row, strict=True)}
        for urn, row in enumerate(settings.urns[1:], 1)
    ]
    typed = [letter for letter in settings.draws.lower() if letter not in GAPS]
    if len(typed) > MAX_DRAWS:
        raise kit.InputError(
            plural(
                "There is {n:,} draw, and the limit is {most:,}.",
                "There are {n:,} draws, and the limit is {most:,}.",
                len(typed),
                most=MAX_DRAWS,
            )
        )
    for position, letter in enumerate(typed, 1):
        if letter not in letters:
            key = kit.listed(
                say("{letter} for {colour}", letter=letter, colour=colour) for letter, colour in letters.items()
            )
            raise kit.InputError(
                say(
                    "Draw {number}, {letter}, is no colour here. Type {letters}.",
                    number=position,
                    letter=kit.quoted(letter),
                    letters=key,
                )
            )
    urns = Urns(contents, [letters[letter] for letter in typed], settings.replace)
    urns.log_likelihoods, urns.likelihood  # noqa: B018 (computed now, so that the cache weighs them)
    return urns


def _balls(cell: str, colour: str, urn: int) -> int:
    return kit.whole_number(
        cell.strip() or "0",
        say("The number of {colour} in urn {urn}", colour=kit.quoted(colour), urn=urn),
        0,
        MAX_BALLS,
    )
