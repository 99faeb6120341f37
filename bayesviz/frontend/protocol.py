"""The types of all messages between Python and the browser. mypy checks Python against them, and tsc the browser code.

Some words recur. A slug is a lesson's name in URLs, and a link is a slug with the settings as its query. A frame is one
picture, "packed" into bytes by engine/packing.py. A stop is a value that a slider can take, and a sweep is the frames
at all of its stops. A story is a lesson's guided tour. A fingerprint is the short hash of an uploaded file.
A host is what the frontend runs in: the Streamlit app, a notebook or an offline file. A grid is an editable table.

All text is plain text, except in fields called `html`, where users' words have been escaped. Bytes travel in base 64.
"""

from typing import Any, Literal, NotRequired, TypedDict

from bayesviz.language.grammar import NumberGrammar

Query = dict[str, str]  # the names and values in a link
Changes = dict[str, str | None]  # changes to a query, in which None removes a value
Options = list[tuple[str, str]]  # Each option is a value as a link writes it, and the label that the page shows.


class Setup(TypedDict):
    """The colours and the language that a host gives to the frontend before it starts."""

    tones: dict[str, tuple[str, str]]  # Each named colour has a value for light themes and one for dark themes.
    shapes: list[str]  # the marker shapes that tell the classes of points apart
    number_grammar: NumberGrammar  # the rules for reading a typed number
    file_limits: str  # a sentence on how large the visitor's file may be
    language: str  # a code such as "en"
    number_separators: str  # The first character is the decimal separator, and the second groups the digits.
    translations: dict[str, str]  # the frontend's own messages in this language; empty for English
    glossary: list[tuple[str, str]]  # Each entry is a term's forms, as in engine/glossary.py, and its definition.


# Controls


class SliderWidget(TypedDict):
    kind: Literal["slider"]
    stops: Options
    unit: str  # A number that is typed into the slider's box without a unit has this one.
    play: bool  # The slider has a Play button.


class SeedWidget(TypedDict):
    kind: Literal["seed"]
    button_label: str  # the label of the button that draws a new seed
    max_seed: int


class ChoiceWidget(TypedDict):
    kind: Literal["menu", "tabs"]
    options: Options


class PlainWidget(TypedDict):
    kind: Literal["switch", "point"]


class TextWidget(TypedDict):
    kind: Literal["text"]
    lines: int
    placeholder: str
    content_type: Literal["words", "numbers", "letters"]


class GridDimension(TypedDict):
    """The limits and labels of a grid's rows, or of its columns."""

    min_count: int
    max_count: int
    name: str  # the name of one row or column, in which the frontend fills in {number}
    add_label: str  # the label of the button that adds a row or column


class GridWidget(TypedDict):
    kind: Literal["grid"]
    rows: GridDimension
    columns: GridDimension
    blank: str  # The cells of a new column hold this text.
    spare_names: list[str]  # New columns take their names from this list.
    fixed_columns: int  # This many columns, counted from the left, cannot be removed.
    copies_rows: bool  # A new row is a copy of the last one, instead of blank.
    row_name: str  # the first cell of a new row, with {number} to fill in; "" if rows have no names
    as_typed: list[int]  # In these columns, as in the header, points and commas are not adapted to the language.


class PaintWidget(TypedDict):
    """Tools with which the visitor adds, moves and erases the points in a picture."""

    kind: Literal["paint"]
    brushes: list[str]  # There is one brush for each class.
    max_edits: int  # At most half of these edits may add points.
    max_edits_message: str  # shown when no more edits can be made
    max_points_message: str  # shown when no more points can be added


class RowWidget(TypedDict):
    """One row of a table, with a box or a menu for each column."""

    kind: Literal["row"]
    blank: str  # the label of a value that is left empty
    # Each field is a column's name and its options. None means that the value is typed, and [] that it is left out.
    fields: list[tuple[str, Options | None]]
    private: list[str] | None  # the default cells, if they come from a file and so must not enter the link
    as_typed: bool  # Points and commas in the boxes are not adapted to the language.


class ChecklistWidget(TypedDict):
    kind: Literal["checklist"]
    items: list[str]


Widget = (
    ChecklistWidget
    | SliderWidget
    | SeedWidget
    | ChoiceWidget
    | PlainWidget
    | TextWidget
    | GridWidget
    | PaintWidget
    | RowWidget
)


class Control(TypedDict):
    """One setting of a lesson, with the widget that changes it."""

    name: str
    label: str
    value: str
    displayed: str  # shown instead of the value when another control overrides part of it
    default: str | None  # None if the default depends on other settings
    help: str
    note: str  # a sentence under the control, on how its value is used
    lead: bool  # The control is the lesson's lead (main) slider, which is shown above the picture.
    rare: bool  # The control is seldom needed, so it starts folded away.
    resets: list[str]  # Changing this control resets these other settings.
    words: dict[str, str]  # the translation of each word of a built-in example, by the word as the link holds it
    widget: Widget


class Button(TypedDict):
    id: str
    label: str
    changes: Changes


# A visitor's file


class ReadingOption(TypedDict):
    """One option for reading a file, such as its separator."""

    name: str
    label: str
    options: Options | None
    detected: str  # what the table reader has worked out by itself


class PreviewColumn(TypedDict):
    name: str
    kind: str
    cells: list[str]


class Preview(TypedDict):
    title: str
    columns: list[PreviewColumn]
    notes: str


class Question(TypedDict):
    """A yes-or-no question about how to read a file. Each answer holds the link values that it sets."""

    text: str
    yes: Query
    no: Query


class FileReading(TypedDict):
    """How a file is being read, and the options for reading it differently."""

    values: Query
    pickers: list[ReadingOption]
    preview: Preview | None  # None if the file cannot be read with these values
    question: Question | None  # the first question that has not been answered


class OwnData(TypedDict):
    """The state of the panel in which the visitor chooses a file."""

    wanted: bool  # The link asks for a file instead of built-in data.
    fingerprint: str
    max_bytes: int
    reading: FileReading | None  # None until the server has the file


# Guessing


class Quiz(TypedDict):
    setup: str  # the statement of the problem
    html: str  # the tables that the problem gives
    question: str
    probability: bool  # A guess must be from 0 to 1.
    hint: str  # Only a practice problem has a hint, since only it allows a second try.


class Ratio(TypedDict):
    """A fraction whose terms are whole numbers of any length, written in decimal digits."""

    numerator: str
    denominator: str
    exact: bool  # False if the number was computed as a float


class Slip(TypedDict):
    """A common mistake, the wrong answer that it leads to, and what to tell a student who gives that answer."""

    id: str
    remark: str
    value: Ratio


class AnswerKey(TypedDict):
    """Everything that the frontend needs to grade a guess."""

    probability: bool
    answer: Ratio
    text: str
    slips: list[Slip]


# Lectures


class Slide(TypedDict):
    title: str
    note: str
    speaker: str  # the speaker's notes, which the audience does not see
    link: str  # empty if the slide has only text


class Note(TypedDict):
    html: str
    warning: str  # a sentence on each formula that could not be rendered


class Caption(TypedDict):
    """A slide's title and note as they were written, and the note rendered as HTML."""

    title: str
    note: str
    html: str


class SpeakerNotes(TypedDict):
    """The text in the speaker's window."""

    html: str
    next: str  # a sentence on which slide comes next


class LectureFile(TypedDict):
    """A lecture as it is saved. The file calls its slides "scenes"."""

    format: str
    version: int
    title: str
    scenes: list[Slide]


class LectureLimits(TypedDict):
    """The maximum length of each field of a slide, and the maximum size of a lecture."""

    title: int
    note: int
    speaker: int
    link: int
    slides: int
    bytes: int
    max_slides_message: str  # shown when no more slides can be added


class BuiltInLecture(TypedDict):
    """A lecture that comes with the course."""

    file: LectureFile
    summary: str
    start: str  # the query that opens the first slide


class EditorSetup(TypedDict):
    """The data that the lecture editor starts with."""

    blank: LectureFile
    built_in: list[BuiltInLecture]
    limits: LectureLimits
    max_file_bytes: int


class AdjacentSlides(TypedDict):
    """The queries that open the slides before and after the current one."""

    previous: Query | None
    next: Query | None


class Challenge(TypedDict):
    """A goal that a story's step sets, which the visitor meets by moving the controls."""

    met: bool
    hint: str
    solution: str
    answer: Query  # These values meet the goal when they are added to the step's own values.


class StoryProgress(TypedDict):
    """How far the visitor is in a lesson's story, which is its guided tour."""

    steps: int
    step: int  # counted from 1, or 0 on the lesson's full page
    challenge: Challenge | None


class ExportOptions(TypedDict):
    formats: Options
    disclosure: str  # a sentence on how much of the visitor's file an export would reveal
    limits: LectureLimits


# Requests and replies


class Page(TypedDict):
    """Everything that the frontend shows for one link."""

    lesson: str  # the lesson's slug, or "" for a slide that has only text
    values: Query
    link: str  # the link in the form in which it is shared
    title: str
    introduction: str  # the statement of the problem, or the text of a story's step
    caption: Caption | None  # On a slide, the caption's note is shown under the title instead.
    speaker_notes: SpeakerNotes | None
    position_label: str  # a label such as "3 / 12" or "Problem 7"
    alt_text: str  # a description of the figure for screen readers
    frame: str  # packed, and in base 64
    pinned_frame: str  # a frame that the visitor has pinned for comparison, in the same form, or ""
    html: str  # the tables, the worked solution and the explanation
    controls: list[Control]
    actions: list[Button]  # the buttons that are shown with the controls
    prompts: list[Button]  # the buttons under "Try this"
    examples: list[tuple[str, Query]]
    notices: list[str]  # Each one reports a part of the link that was not applied.
    refused: list[str]  # the names of the controls whose text was not applied
    file: OwnData | None
    warnings: str  # sentences on what the table reader may have left out or garbled
    missing: list[str]  # the fingerprints of the files that the browser should upload
    scope: str  # an id of the course, lesson and file; a sweep can be used only on pages of its own scope
    presentation_values: Query  # These values say how the lesson is presented. Loading an example keeps them.
    reset_values: Query  # The Reset button goes to these values.
    pin: str  # The Pin button writes this into the link's `pin` value.
    next_problem: Query | None  # the query that opens the next practice problem
    quiz: Quiz | None  # set while the answer is hidden
    answer_key: AnswerKey | None  # set in a practice problem, and otherwise once the answer has been asked for
    adjacent: AdjacentSlides | None  # set on a lecture's slide and on a story's step
    story: StoryProgress | None
    editable: list[str]  # Dragging in the picture may change these settings.
    optional_controls: Options  # A presenter may choose to show these controls besides the lead slider.
    export_options: ExportOptions | None


class SweepRequest(TypedDict):
    lesson: str
    name: str  # the slider's name
    other_values: Query  # all of the link's values except the slider's


class Sweep(TypedDict):
    """The header of a sweep. The packed frames follow it as bytes, unless the server is too busy to send any."""

    scope: str
    default_stop: str  # The slider is at this stop when the link has no value for it.


class OwnSlide(Slide):
    """A slide of the visitor's own lecture. Only the browser has that lecture, so it sends the slide."""

    slide_count: int
    next_title: str  # the title of the next slide, if there is one


class GridEdit(TypedDict):
    """The index that each row and column of a grid had before an edit, or None if it is new. The header is left out."""

    rows: list[int | None]
    columns: list[int | None]
    changed_after: NotRequired[list[str]]  # These settings were changed after the edit, so the edit must not undo them.
    words: NotRequired[dict[str, str]]  # each word as it was shown, if a translated example was edited


class Request(TypedDict):
    """A request holds all the state that it needs. So it can be sent again, and a restarted server can answer it."""

    values: Query
    base: Query | None  # the values before the change, or None if the reply does not depend on them
    grid_edits: NotRequired[dict[str, GridEdit]]  # the edits since `base`, by the name of the grid
    slide: NotRequired[OwnSlide]
    # The slug and values of each visited lesson, the latest last. They let a lesson reopen as the visitor left it.
    visited_lessons: NotRequired[list[tuple[str, Query]]]


class PageRequest(Request):
    slug: str  # a lesson's slug, or "lecture"


class Reply(TypedDict):
    page: Page


class Failure(TypedDict):
    problem: str  # the error message
    missing: NotRequired[list[str]]  # The browser should upload the files with these fingerprints, and ask again.
    file: NotRequired[OwnData]  # This lets the visitor try other options for reading a file that was refused.


# The pages of the app


class LessonSummary(TypedDict):
    """A lesson as the home page and the navigation list it."""

    slug: str
    number: int
    name: str
    question: str
    steps: int  # the number of steps in the lesson's story


class Contents(TypedDict):
    parts: list[tuple[str, list[LessonSummary]]]  # Each part is a heading and its lessons.


class Home(Contents):
    title: str
    has_lectures: bool
    covers: dict[str, str | Failure]  # a packed frame for each lesson's card, by the lesson's slug


class CoursePosition(TypedDict):
    """The position of a lesson in its course."""

    number: int
    last: int  # the number of the course's last lesson
    next_lesson: LessonSummary | None


class Site(TypedDict):
    """Everything that a page of the app needs before its first picture."""

    setup: Setup
    languages: dict[str, str]  # each language's name in that language, by its code
    title: str  # the title of the browser's tab
    problem: str  # an error message, or ""
    shows_lesson: bool  # The page shows a lesson or a slide, unlike the home page and the lecture editor.
    course_position: NotRequired[CoursePosition]
    home: NotRequired[Home]
    editor_setup: NotRequired[EditorSetup]


class SiteRequest(TypedDict):
    slug: str  # a lesson's slug, "lecture", or "" for the home page
    values: Query


class PageLoad(TypedDict):
    """The data that Streamlit passes to our component when a page opens.

    The `id` is random, so that no two of these messages are equal. Streamlit would send a repeated message as a
    reference to the browser's cached copy. Quick presses of Back can make the browser drop that copy, and it would then
    disconnect for good.
    """

    id: str
    slug: str  # as in SiteRequest
    build: str  # the build id of the package, which is a hash of its files
    course_build: str  # the build id of a lecturer's own course, or "" for the built-in one
    site: Site


# Other calls


class Empty(TypedDict):
    pass


class InProgress(TypedDict):
    """The work is not finished. The browser polls for the result by sending the same call again."""

    working: str  # a progress message


class Chunk(TypedDict):
    """One piece of a file that is being uploaded. `size` is that of the whole file, and `start` is an offset in it."""

    upload_id: str
    name: str
    size: int
    start: int
    content: bytes


class ChunkReceipt(TypedDict):
    received: int  # The server has this many bytes so far.
    fingerprint: str  # "" until the file is complete


class UseFileRequest(TypedDict):
    """Asks which changes would make a link use an uploaded file."""

    link: str
    file: str  # the file's fingerprint
    reading: Query | None  # the options for reading the file, if the visitor has chosen any


class FileChanges(TypedDict):
    changes: Changes
    notice: str


class ShareRequest(TypedDict):
    link: str
    page: str  # the URL of the page, or on Streamlit Community Cloud that of the app's iframe
    title: str
    note: str


class ShareResult(TypedDict):
    url: str  # the full URL to share
    qr_code: str  # a QR code as a data URL, or "" if the link is too long for one
    remarks: list[str]
    contents: list[str]  # a line for each value that the link reveals
    figure_disclosure: str  # a sentence on how much of the visitor's file a saved figure would reveal


class ExportRequest(TypedDict):
    link: str
    suffix: str


class Download(TypedDict):
    name: str
    content: str


class CoversRequest(TypedDict):
    links: list[str]


class Cover(TypedDict):
    """The thumbnail of one slide in the lecture editor."""

    lesson: str
    frame: str
    disclosure: str  # a sentence on how much of the visitor's file an export would reveal
    missing: list[str]


class Covers(TypedDict):
    covers: list[Cover]
    missing: list[str]


class LectureUpload(TypedDict):
    content: bytes


class LectureExport(TypedDict):
    content: str
    speaker_notes: bool


class PreviewRequest(TypedDict):
    notes: list[str]


class NotePreviews(TypedDict):
    notes: list[Note]


# Each kind of call has a type for its details and a type for its result. Any call may instead get a failure or a
# progress message.
CALLS: dict[str, tuple[Any, Any]] = {
    "page": (PageRequest, Reply),
    "sweep": (SweepRequest, Sweep),
    "site": (SiteRequest, Site),
    "contents": (Empty, Contents),
    "ping": (Empty, Empty),  # This checks that the server answers, and tells it that the visitor is still there.
    "leave": (Empty, Empty),  # The visitor has gone, so the server can drop their files.
    "chunk": (Chunk, ChunkReceipt),
    "use-file": (UseFileRequest, FileChanges),
    "share": (ShareRequest, ShareResult),
    "export": (ExportRequest, Download),
    "covers": (CoversRequest, Covers),
    "open-lecture": (LectureUpload, LectureFile),
    "export-lecture": (LectureExport, Download),
    "preview": (PreviewRequest, NotePreviews),
}


class RelayedCall(TypedDict):
    """A call that travels as a message, through Streamlit or a notebook, instead of over HTTP."""

    id: str
    url: str  # the URL that the call would have over HTTP
    body: str | None  # None for a call that would be a GET
    prefetch: bool  # Nobody is waiting for the answer yet, so a busy server may skip the call.


# The offline file


class OfflineSlide(TypedDict):
    page: Page  # the page with the answer shown
    quiz_page: Page | None  # If the slide asks for a guess, it opens with this page, which hides the answer.
    sweep: str  # the lead slider's sweep, packed and in base 64
    html_by_stop: str  # a JSON object with the page's `html` at each stop, deflated and in base 64
    challenge_stops: list[str]  # The slide's challenge is met at these stops.


class OfflineFile(TypedDict):
    setup: Setup
    slides: list[OfflineSlide]
    plotly: str  # Plotly's script, gzipped and in base 64


# The notebook. One widget may be shown in several cell outputs, and all of them receive each message from the kernel.


class MessageFromCell(TypedDict):
    """An output asks for the frontend's code, makes a call, or reports the values that the visitor has settled on."""

    kind: Literal["code", "call", "settled"]
    output: str  # a random id of the output
    call: NotRequired[RelayedCall]
    values: NotRequired[Query]


class FrontendCode(TypedDict):
    build: str
    bundle: str
    setup: Setup


class CellState(TypedDict):
    lesson: str
    values: Query
    reset_values: Query


class MessageToCell(TypedDict):
    """The kernel sends the frontend's code, answers a call, or reports that the link has changed.

    The body of an answer is in the message's buffer. A "moved" message is meant for every output except `output`.
    """

    kind: Literal["code", "answer", "moved"]
    output: str
    code: NotRequired[FrontendCode]
    state: NotRequired[CellState]
    id: NotRequired[str]  # the id of the call that is being answered
