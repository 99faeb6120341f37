"""Keeping the choices that name a column or a class when a file is read in another way, or replaced by another."""

from contextlib import suppress

from bayesviz.errors import InputError
from bayesviz.kit.cells import Row
from bayesviz.kit.controls import Choice, resolve
from bayesviz.kit.lesson import Carried
from bayesviz.kit.settings import Settings
from bayesviz.kit.tabular import ColumnChoice, Tabular
from bayesviz.kit.uploaded import Uploaded
from bayesviz.language.messages import listed, quoted, say


def carried_over(earlier: Tabular, later: Tabular) -> tuple[Tabular, str]:
    """The later settings with their columns and the earlier choices, and a sentence on the choices that do not fit."""
    if earlier.upload and (earlier.file, earlier.reading) == (later.file, later.reading):
        return later.with_guesses(), ""
    is_reread = bool(earlier.upload) and later.has_shape_of(earlier)
    keep_columns = _with_reread_columns if is_reread else _with_same_columns
    later, lacking = keep_columns(earlier.with_guesses(), later.without(*later.guessable()))
    later = later.with_first_columns()
    if earlier.upload and earlier.file != later.file:
        later, lacking_choices = _with_same_choices(earlier, later)
        lacking += lacking_choices
    if not lacking:
        return later, ""
    names = listed([quoted(name) for name in dict.fromkeys(lacking)], 4)
    return later, say("What you had chosen for {names} does not fit this file, and was reset.", names=names)


def _chosen_by_hand(settings: Tabular) -> dict[str, str]:
    """A link names guessed and chosen columns alike. The chosen ones are those that the file would not open with."""
    if not settings.upload:
        return {}
    guessed = settings.without(*settings.column_roles()).with_first_columns().named_columns()
    return {role: column for role, column in settings.named_columns().items() if column != guessed.get(role)}


def _with_fitting(settings: Tabular, columns: dict[str, str]) -> Tabular:
    """With those of the columns that can have their role in this file."""
    for role, column in columns.items():
        with suppress(InputError):  # the file gives this role no options
            if column in resolve(settings.column_roles()[role].options, settings):
                settings = settings.with_values(**{role: column})
    return settings


def _with_reread_columns(earlier: Tabular, later: Tabular) -> tuple[Tabular, list[str]]:
    """Chosen columns stay, under their new names.

    A guessed one stays if it would be guessed again, or if other work, such as a painting, depends on it.
    """
    roles, by_hand, renamed = earlier.column_roles(), _chosen_by_hand(earlier), later.new_names(earlier)
    guesses = later.with_first_columns().named_columns()
    lacking = []
    for name, old in earlier.chosen.items():
        if not isinstance(earlier.controls[name], ColumnChoice):
            continue
        column = renamed.get(old, old)
        if name in roles and name not in by_hand:
            if column == guesses.get(name) or earlier.chosen.keys() & roles[name].resets:
                later = _with_fitting(later, {name: column})
        elif column in later.file_columns():
            later = later.with_values(**{name: column})
        else:
            later = later.without(name)
            lacking.append(column)
    return later, lacking


def _with_same_columns(earlier: Tabular, later: Tabular) -> tuple[Tabular, list[str]]:
    """A corrected copy keeps all the columns in use. Any other file keeps only those that were chosen."""
    by_hand = _chosen_by_hand(earlier)
    later = _with_fitting(later, earlier.named_columns() if _is_corrected_copy(earlier, later) else by_hand)
    return later, [column for role, column in by_hand.items() if role not in later.chosen]


def _is_corrected_copy(earlier: Tabular, later: Tabular) -> bool:
    """Whether the two files have most of their columns in common."""
    if not earlier.upload:
        return earlier.wants_file()  # the link was made from a file that this visitor does not have
    old, new = set(earlier.file_columns()), set(later.file_columns())
    if "column 2" in old:  # all files without a header have the same names
        return old == new
    return 2 * len(old & new) > len(old | new)


def _with_same_choices(earlier: Tabular, later: Tabular) -> tuple[Tabular, list[str]]:
    """The other choices that a change of file has cleared, made again by name, and the names that the file lacks."""
    cleared = set(earlier.controls["data"].resets) - set(Uploaded.controls) - set(earlier.column_roles())
    lacking: list[str] = []
    for name in (name for name in earlier.controls if name in cleared):
        control = earlier.controls[name]
        owner = control.owner if isinstance(control, Carried) else type(earlier)
        control, old, new = (
            owner.controls[name],
            owner(earlier.chosen, earlier.upload),
            owner(later.chosen, later.upload),
        )
        with suppress(InputError):  # one of the files gives this control no options
            if isinstance(control, Choice):
                text, missing = _same_option(control, old, new)
            elif isinstance(control, Row):
                text, missing = _same_cells(control, old, new)
            else:
                continue
            lacking += missing
            if text is not None:
                later = later.with_values(**{name: control.read(text)})
    return later, lacking


def _same_option(control: Choice, old: Settings, new: Settings) -> tuple[str | None, list[str]]:
    """The option with the same label. A link leaves out a fixed default, but the visitor may have chosen that too."""
    is_chosen = control.name in old.chosen
    if not is_chosen and (callable(control.default) or not resolve(control.when, old)):
        return None, []
    label = control.spelled(old)
    keys = {each: key for key, each in resolve(control.options, new).items()}
    return keys.get(label), [label] if is_chosen and label not in keys else []


def _same_cells(control: Row, old: Settings, new: Settings) -> tuple[str | None, list[str]]:
    """Each filled cell, under the field with the same name."""
    if control.name not in old.chosen:
        return None, []
    cells, fields = old.chosen[control.name], control.fields(new)
    blank = None if None in cells else ""
    filled = {field: cell for field, cell in zip(control.fields(old), cells, strict=False) if cell != blank}
    missing = [field for field in filled if field not in fields]
    if len(missing) == len(filled):
        return None, missing
    moved = tuple(filled.get(field, blank) for field in fields)
    return control.write((*moved, None) if blank is None else moved), missing
