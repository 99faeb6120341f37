"""The controls of a lesson, such as sliders and menus, as Python describes them to the browser."""

from typing import Literal, TypedDict

Query = dict[str, str]  # the names and values in a link (a lesson's URL)
Changes = dict[str, str | None]  # changes to a query, in which None removes a value
Options = list[tuple[str, str]]  # Each option is a value as a link writes it, and the label that the page shows.


class SliderWidget(TypedDict):
    kind: Literal["slider"]
    stops: Options  # the positions of the slider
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
    kind: Literal["switch", "point"]  # A point is set by clicking the picture.


class TextWidget(TypedDict):
    kind: Literal["text"]
    lines: int
    placeholder: str
    content_type: Literal["words", "numbers", "letters"]


class GridDimension(TypedDict):
    """The limits and labels of an editable table's rows, or of its columns."""

    min_count: int
    max_count: int
    name: str  # the name of one row or column, in which the frontend fills in {number}
    add_label: str  # the label of the button that adds a row or column


class GridWidget(TypedDict):
    """An editable table of text."""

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
    lead: bool  # The control is the lesson's main slider, which is shown above the picture.
    rare: bool  # The control is seldom needed, so it starts folded away.
    resets: list[str]  # Changing this control resets these other settings.
    words: dict[str, str]  # for a built-in example: each word as the link holds it, and its translation
    widget: Widget


class Button(TypedDict):
    id: str
    label: str
    changes: Changes
