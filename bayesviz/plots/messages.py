"""Sentences that several of the library's figures share."""

from bayesviz.language.messages import say

CANNOT_DRAW = say("These numbers are too large or too close together to draw. Shift or rescale them.")


def subsample_note(shown: int, total: int) -> str:
    return say("{shown:,} of the points are drawn, picked at random.", shown=shown) if shown < total else ""


def truncation_note(shown: int, total: int) -> str:
    return say("The highest {shown} of {among:,} are shown.", shown=shown, among=total) if shown < total else ""
