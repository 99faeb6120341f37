"""The request for a lesson's page, and the reply. A link is a lesson's name with its settings, as in `urns?draws=r`."""

from typing import NotRequired, TypedDict

from bayesviz.frontend.protocol.controls import Button, Control, Options, Query
from bayesviz.frontend.protocol.files import OwnData
from bayesviz.frontend.protocol.lectures import AdjacentSlides, Caption, LectureLimits, OwnSlide, SpeakerNotes
from bayesviz.frontend.protocol.teaching import AnswerKey, Quiz, StoryProgress


class GridEdit(TypedDict):
    """The index that each row and column of a table had before an edit, or None if it is new. It omits the header."""

    rows: list[int | None]
    columns: list[int | None]
    changed_after: NotRequired[list[str]]  # These settings were changed after the edit, so the edit must not undo them.
    words: NotRequired[dict[str, str]]  # each word as it was shown, if a translated example was edited


class Request(TypedDict):
    """A request holds all the state that it needs. So it can be sent again, and a restarted server can answer it."""

    values: Query
    base: Query | None  # the values before the change, or None if the reply does not depend on them
    grid_edits: NotRequired[dict[str, GridEdit]]  # the edits since `base`, by the name of the table's control
    slide: NotRequired[OwnSlide]
    # The name and values of each visited lesson, the latest last. They let a lesson reopen as the visitor left it.
    visited_lessons: NotRequired[list[tuple[str, Query]]]


class PageRequest(Request):
    slug: str  # a lesson's name, or "lecture"


class ExportOptions(TypedDict):
    formats: Options
    disclosure: str  # a sentence on how much of the visitor's file an export would reveal
    limits: LectureLimits


class Page(TypedDict):
    """Everything that the frontend shows for one link."""

    lesson: str  # the lesson's name, or "" for a slide that has only text
    values: Query
    link: str  # the link in the form in which it is shared
    title: str
    introduction: str  # the statement of the problem, or the text of a guided tour's step
    caption: Caption | None  # On a slide, the caption's note is shown under the title instead.
    speaker_notes: SpeakerNotes | None
    position_label: str  # a label such as "3 / 12" or "Problem 7"
    alt_text: str  # a description of the figure for screen readers
    frame: str  # the headline and the picture, as engine/packing.py serialises them
    pinned_frame: str  # a frame that the visitor has pinned for comparison, in the same form, or ""
    html: str  # the tables, the worked solution and the explanation
    controls: list[Control]
    actions: list[Button]  # the buttons that are shown with the controls
    prompts: list[Button]  # the buttons under "Try this"
    examples: list[tuple[str, Query]]  # the label and the values of each built-in example
    notices: list[str]  # Each one reports a part of the link that was not applied.
    refused: list[str]  # the names of the controls whose text was not applied
    file: OwnData | None  # the state of the panel in which the visitor chooses a file
    warnings: str  # sentences on what the table reader may have left out or garbled
    missing: list[str]  # the hashes of the files that the browser should upload
    scope: str  # an id of the lesson, its code and any upload; a prefetched picture is used only if its id is equal
    presentation_values: Query  # These values say how the lesson is presented. Loading an example keeps them.
    reset_values: Query  # The Reset button goes to these values.
    pin: str  # The Pin button writes these settings into the link's `pin` value, to keep their picture on show.
    next_problem: Query | None  # the query that opens the next practice problem
    quiz: Quiz | None  # set while the answer is hidden
    answer_key: AnswerKey | None  # set in a practice problem, and otherwise once the answer has been asked for
    adjacent_slides: AdjacentSlides | None  # set on a lecture's slide and on a guided tour's step
    story: StoryProgress | None  # set in a guided tour
    editable: list[str]  # Dragging in the picture may change these settings.
    optional_controls: Options  # A presenter may choose to show these controls besides the main slider.
    export_options: ExportOptions | None


class Reply(TypedDict):
    page: Page


class Failure(TypedDict):
    problem: str  # the error message
    missing: NotRequired[list[str]]  # The browser should upload the files with these hashes, and ask again.
    file: NotRequired[OwnData]  # This lets the visitor try other options for reading a file that was refused.
