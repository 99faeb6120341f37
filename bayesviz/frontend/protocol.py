"""What Python and the frontend say to each other. mypy holds Python to these types, and tsc holds the browser code.

All text is plain text, but for fields called `html`, in which users' words are escaped. Bytes travel in base 64.
"""

from typing import Any, Literal, NotRequired, TypedDict

Query = dict[str, str]  # the values of a link
Changes = dict[str, str | None]  # to a query, where None takes a value out
Options = list[tuple[str, str]]  # each as a link writes it, and as the page shows it


class Setup(TypedDict):
    """What a host tells the frontend before it mounts."""

    tones: dict[str, tuple[str, str]]  # on light, and on dark
    shapes: list[str]  # of the classes
    language: str  # its code
    marks: str  # the decimal mark, and then the one that groups digits
    words: dict[str, str]  # the frontend's own messages, where they are not to be English
    terms: list[tuple[str, str]]  # the forms of each, as glossary.py describes them, and its definition


# Controls


class SliderWidget(TypedDict):
    kind: Literal["slider"]
    stops: Options
    unit: str  # of a bare number in its box
    play: bool


class SeedWidget(TypedDict):
    kind: Literal["seed"]
    renew: str
    most: int


class ChoiceWidget(TypedDict):
    kind: Literal["menu", "tabs"]
    options: Options


class PlainWidget(TypedDict):
    kind: Literal["switch", "point"]


class TextWidget(TypedDict):
    kind: Literal["text"]
    lines: int
    placeholder: str
    holds: Literal["words", "numbers", "letters"]


class GridLines(TypedDict):
    """A grid's rows, or its columns."""

    least: int
    most: int
    name: str  # with {number} left to fill in
    add: str


class GridWidget(TypedDict):
    kind: Literal["grid"]
    rows: GridLines
    columns: GridLines
    blank: str  # what a new column holds
    spare_names: list[str]  # for new columns
    kept: int  # this many first columns cannot be removed
    copies_rows: bool  # a new row is a copy of the last, and otherwise it is blank
    row_name: str  # for the first cell of a new row, with the field {number}; empty if rows have no names
    as_typed: list[int]  # the columns whose cells keep their points and commas in every language, as the header does


class PaintWidget(TypedDict):
    kind: Literal["paint"]
    brushes: list[str]  # the classes
    most: int  # changes, of which half may add points
    full: str  # says that
    crowded: str  # says that no more points can be added


class RowWidget(TypedDict):
    kind: Literal["row"]
    blank: str
    fields: list[tuple[str, Options | None]]  # None where the value is typed, and no options where it is left out
    private: list[str] | None  # the default's cells, where they come from a file and must not enter the link
    as_typed: bool  # the boxes keep their points and commas in every language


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
    name: str
    label: str
    value: str
    displayed: str  # in the value's place, where another control overrides part of it
    default: str | None  # None where it depends on other settings
    help: str
    note: str  # stands under the control, and says how its value is used
    lead: bool
    rare: bool
    resets: list[str]
    words: dict[str, str]  # of built-in examples: as the link holds each, and as its box shows it
    widget: Widget


class Button(TypedDict):
    id: str
    label: str
    changes: Changes


# A visitor's file


class Picker(TypedDict):
    name: str
    label: str
    options: Options | None
    decided: str  # by the reader itself


class PreviewColumn(TypedDict):
    name: str
    kind: str
    cells: list[str]


class Preview(TypedDict):
    title: str
    columns: list[PreviewColumn]
    notes: str


class Question(TypedDict):
    """Each answer has the link's values that it changes."""

    text: str
    yes: Query
    no: Query


class FileReading(TypedDict):
    values: Query
    pickers: list[Picker]
    preview: Preview | None  # None if the file cannot be read in this way
    question: Question | None  # the first that is open


class OwnData(TypedDict):
    wanted: bool
    fingerprint: str
    most: int  # bytes
    reading: FileReading | None  # None until the server has the file


# Guessing


class Quiz(TypedDict):
    setup: str
    html: str  # the tables that are given
    question: str
    probability: bool  # a guess must be from 0 to 1
    hint: str  # only in practice, which allows a second try


class Ratio(TypedDict):
    """Whole numbers of any length, in decimal digits."""

    numerator: str
    denominator: str
    exact: bool  # and not a float


class Slip(TypedDict):
    id: str
    remark: str
    value: Ratio


class AnswerKey(TypedDict):
    """What the frontend needs to judge a guess."""

    probability: bool
    answer: Ratio
    text: str
    slips: list[Slip]


# Lectures


class Slide(TypedDict):
    title: str
    note: str
    speaker: str  # notes that the hall does not see
    link: str  # empty for a scene of text alone


class Note(TypedDict):
    html: str
    fault: str  # names the formulas that stand as they were typed


class Caption(TypedDict):
    """A scene's title and note as they were written, and the note as it looks."""

    title: str
    note: str
    html: str


class SpeakerNotes(TypedDict):
    """What the speaker alone sees of a scene."""

    html: str
    next: str  # says what follows


class LectureFile(TypedDict):
    format: str
    version: int
    title: str
    scenes: list[Slide]


class LectureLimits(TypedDict):
    title: int
    note: int
    speaker: int
    link: int
    scenes: int
    bytes: int
    full: str  # says how many scenes a lecture holds


class Shipped(TypedDict):
    """A lecture that comes with the course."""

    file: LectureFile
    summary: str
    start: str  # the query of its first scene


class Editing(TypedDict):
    """What the lecture editor starts from."""

    blank: LectureFile
    shipped: list[Shipped]
    limits: LectureLimits
    most_file_bytes: int


class AdjacentSlides(TypedDict):
    """The addresses of a scene's neighbours in its lecture."""

    previous: Query | None
    next: Query | None


class Challenge(TypedDict):
    met: bool
    hint: str
    solution: str
    answer: Query  # what meets it, on top of the step's own values


class Story(TypedDict):
    steps: int
    step: int  # from 1, and 0 on the lesson's full page
    challenge: Challenge | None


class ExportOptions(TypedDict):
    formats: Options
    disclosure: str
    limits: LectureLimits


# Requests and replies


class Page(TypedDict):
    """All that the frontend shows for one link."""

    lesson: str  # empty for a scene of text alone
    values: Query
    link: str  # as it is shared
    title: str
    remark: str  # the problem, or the text of a story's step
    caption: Caption | None  # its note takes the remark's place
    speaker_notes: SpeakerNotes | None
    place: str  # in a lecture, or among the problems
    picture: str  # the figure in words
    frame: str  # packed, in base 64
    pinned_frame: str  # the pinned frame likewise, if any
    html: str  # the tables, the working and the idea
    controls: list[Control]
    actions: list[Button]
    prompts: list[Button]
    examples: list[tuple[str, Query]]
    notices: list[str]
    refused: list[str]  # the controls whose text was not applied
    file: OwnData | None
    warnings: str  # what the reader may have left out or garbled
    missing: list[str]  # the fingerprints of files that the browser should send
    scope: str  # a sweep serves only the scope that it was made for
    kept: Query  # what loading an example leaves as it is
    reset: Query
    pin: str
    practice: Query | None  # the next problem
    quiz: Quiz | None  # while the answer is hidden
    answer_key: AnswerKey | None  # once it has been asked for, and in practice
    adjacent: AdjacentSlides | None
    story: Story | None
    editable: list[str]  # the settings that handles may set
    optional_controls: Options  # what Present may show besides the lead slider
    export_options: ExportOptions | None


class SweepRequest(TypedDict):
    lesson: str
    name: str  # of the slider
    others: Query


class Sweep(TypedDict):
    """Its packed frames follow it as bytes. A server that is too busy sends none."""

    scope: str
    unset: str  # the stop where the link does not name the slider


class OwnSlide(Slide):
    last: int  # the number of its lecture's last scene
    following: str  # the title of the next


class GridEdit(TypedDict):
    """Where each row under a grid's header, and each column, stood before an edit: from 0, or None if it is new."""

    rows: list[int | None]
    columns: list[int | None]
    changed_after: NotRequired[list[str]]  # the settings that were changed after the edit, and so outrank it
    words: NotRequired[dict[str, str]]  # if the edit began from a translated example: each word as it was shown


class Request(TypedDict):
    """Each says all that is wanted, so it can be sent again, and a restarted server can answer it."""

    values: Query
    base: Query | None  # the values that the visitor changed to reach these; None if the reply does not depend on them
    grid_edits: NotRequired[dict[str, GridEdit]]  # since `base`, by the name of the grid
    slide: NotRequired[OwnSlide]  # of the visitor's own lecture, which only the browser has
    places: NotRequired[list[tuple[str, Query]]]  # for a lesson as it was left: each lesson visited, the latest last


class PageRequest(Request):
    address: str  # a lesson's slug, or “lecture”


class Reply(TypedDict):
    page: Page


class Failure(TypedDict):
    problem: str
    missing: NotRequired[list[str]]  # files that the browser should send, and then ask again
    file: NotRequired[OwnData]  # with the means to read a refused file in another way


# The pages of the app


class Entry(TypedDict):
    """A lesson in its course."""

    slug: str
    number: int
    name: str
    question: str
    steps: int  # of its story


class Contents(TypedDict):
    parts: list[tuple[str, list[Entry]]]  # each under its heading


class Home(Contents):
    title: str
    has_lectures: bool
    covers: dict[str, str | Failure]  # a packed frame for each lesson


class Place(TypedDict):
    """Of a lesson in its course."""

    number: int
    last: int
    following: Entry | None


class Site(TypedDict):
    """What a page of the app needs before its first picture."""

    setup: Setup
    languages: dict[str, str]  # their own names, by code
    title: str  # of the browser's tab
    problem: str
    has_frontend: bool
    place: NotRequired[Place]
    home: NotRequired[Home]
    editing: NotRequired[Editing]


class SiteRequest(TypedDict):
    address: str
    values: Query


class Run(TypedDict):
    """What Streamlit gives a page as it opens.

    Each has its own `id`. Streamlit would send an equal one as a reference to the browser's copy, which quick presses
    of Back can make the browser drop meanwhile. It would then disconnect for good.
    """

    id: str
    address: str
    build: str  # names the package's code
    course: str  # and the edition of a lecturer's own file
    site: Site


# Other calls


class Nothing(TypedDict):
    pass


class Working(TypedDict):
    """The same call, sent again, joins the work."""

    working: str


class Chunk(TypedDict):
    upload_id: str
    name: str
    size: int
    start: int
    content: bytes


class Received(TypedDict):
    received: int
    fingerprint: str  # once the file is whole


class UseFile(TypedDict):
    link: str
    file: str
    reading: Query | None


class FileChanges(TypedDict):
    changes: Changes
    remark: str


class Sharing(TypedDict):
    link: str
    page: str  # the address of the page in the browser's frame
    title: str
    note: str


class Shared(TypedDict):
    address: str
    code: str  # a QR code as a data address, unless the link is too long for one
    remarks: list[str]
    contents: list[str]
    figure: str  # what a saved figure tells of a file


class Export(TypedDict):
    link: str
    suffix: str


class Download(TypedDict):
    name: str
    content: str


class Links(TypedDict):
    links: list[str]


class Cover(TypedDict):
    lesson: str
    frame: str
    remark: str
    missing: list[str]


class Covers(TypedDict):
    covers: list[Cover]
    missing: list[str]


class Content(TypedDict):
    content: bytes


class LectureExport(TypedDict):
    content: str
    speaker_notes: bool


class Drafts(TypedDict):
    notes: list[str]


class Previews(TypedDict):
    notes: list[Note]


# For each kind: its details, and its result unless that is a Failure or Working.
CALLS: dict[str, tuple[Any, Any]] = {
    "page": (PageRequest, Reply),
    "sweep": (SweepRequest, Sweep),
    "site": (SiteRequest, Site),
    "contents": (Nothing, Contents),
    "ping": (Nothing, Nothing),  # The server is there, and so is the visitor.
    "leave": (Nothing, Nothing),
    "chunk": (Chunk, Received),
    "use-file": (UseFile, FileChanges),
    "share": (Sharing, Shared),
    "export": (Export, Download),
    "covers": (Links, Covers),
    "open-lecture": (Content, LectureFile),
    "export-lecture": (LectureExport, Download),
    "preview": (Drafts, Previews),
}


class Relayed(TypedDict):
    """A call where no route carries it."""

    id: str
    address: str
    body: str | None
    prefetch: bool


# The offline file


class OfflineSlide(TypedDict):
    page: Page  # with the answer laid open
    hidden: Page | None  # as it opens, if it waits for a guess
    sweep: str  # of the lead slider: packed, in base 64
    html: str  # a JSON object with the page's `html` at each stop: deflated, in base 64
    met: list[str]  # the stops at which the scene's challenge is met


class Stored(TypedDict):
    setup: Setup
    scenes: list[OfflineSlide]
    plotly: str  # gzipped, in base 64


# The notebook. A widget may stand in several outputs, and all of them hear each message.


class FromCell(TypedDict):
    kind: Literal["code", "call", "settled"]
    output: str
    call: NotRequired[Relayed]
    values: NotRequired[Query]  # at which the visitor has left the controls


class Code(TypedDict):
    build: str
    bundle: str
    setup: Setup


class Shown(TypedDict):
    lesson: str
    values: Query
    reset: Query


class ToCell(TypedDict):
    """An answer's body is the message's buffer. “moved” is for all outputs but the one named."""

    kind: Literal["code", "answer", "moved"]
    output: str
    code: NotRequired[Code]
    shown: NotRequired[Shown]
    id: NotRequired[str]  # of the call that is answered
