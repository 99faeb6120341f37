"""Switches a lesson to another uploaded file, or to another way of reading it, and keeps the choices that still fit.

A column's role is the setting that selects it, such as "x" or "label". A column that the visitor has not chosen for a
role is guessed. A link is the page's URL, which holds the settings. It names a file by a short hash, its fingerprint.
"""

from contextlib import suppress

from bayesviz.engine.link import raise_first_error
from bayesviz.errors import InputError
from bayesviz.frontend.protocol import Changes
from bayesviz.kit.columns import (
    ColumnChoice,
    column_controls,
    guessed_controls,
    named_columns,
    with_first_guesses,
    with_guesses,
)
from bayesviz.kit.controls import Choice, resolve
from bayesviz.kit.data_file import DataFile
from bayesviz.kit.data_source import FILE, data_of, source_of
from bayesviz.kit.list_controls import REST_UNCHANGED, Row
from bayesviz.kit.settings import Query, Settings
from bayesviz.kit.view_settings import OtherViewControl
from bayesviz.language.messages import listed, quoted, say


def changes_for_file(settings: Settings, fingerprint: str, options: Query | None) -> Changes:
    """Return the changes that make a link use this file with these reading options. None keeps the current options."""
    data = data_of(settings)
    current = data.file if data.is_file and data.file.file == fingerprint else DataFile()
    wanted, errors = DataFile.read({**(current.query if options is None else options), "file": fingerprint})
    raise_first_error(settings, errors)
    reset = () if wanted.has_same_columns(current) else settings.controls["data"].resets
    removals = dict.fromkeys([*reset, *DataFile.controls])  # A change to None removes a value from the link.
    return removals | wanted.query | {"data": FILE}


def check_file(settings: Settings) -> None:
    """Raise InputError if the lesson can do nothing with the file, whichever columns are chosen."""
    if (source := source_of(settings)) and source.check_file:
        source.check_file(settings)
        return
    data_of(settings).table  # noqa: B018 (An unreadable file raises here.)
    for role in column_controls(settings):
        settings.value_of(role)


def carry_over_choices(earlier: Settings, later: Settings) -> tuple[Settings, str]:
    """Return the later settings with the earlier choices that fit their file, and a sentence on those that do not."""
    old, new = data_of(earlier).file, data_of(later).file
    # `file` is the fingerprint, and `upload` is the file itself, or None if this visitor does not have it.
    if old.upload and (old.file, old.options) == (new.file, new.options):
        return with_guesses(later), ""
    keep_columns = _keep_renamed_columns if old.upload and new.has_same_columns(old) else _keep_columns_by_name
    later, lost = keep_columns(with_guesses(earlier), later.without(*guessed_controls(later)))
    later = with_first_guesses(later)
    if old.upload and old.file != new.file:
        later, lost_choices = _keep_other_choices(earlier, later)
        lost += lost_choices
    if not lost:
        return later, ""
    names = listed([quoted(name) for name in dict.fromkeys(lost)], 4)
    return later, say("What you had chosen for {names} does not fit this file, and was reset.", names=names)


def _user_chosen_columns(settings: Settings) -> dict[str, str]:
    """Return the columns that differ from the first guesses, since a link names guessed and chosen columns alike."""
    if not settings.upload:
        return {}
    guessed = named_columns(with_first_guesses(settings.without(*column_controls(settings))))
    return {role: column for role, column in named_columns(settings).items() if column != guessed.get(role)}


def _with_valid_columns(settings: Settings, columns: dict[str, str]) -> Settings:
    """Choose each of these columns that can have its role in this file."""
    for role, column in columns.items():
        with suppress(InputError):  # The file gives this role no options.
            if column in resolve(column_controls(settings)[role].options, settings):
                settings = settings.with_values(**{role: column})
    return settings


def _keep_renamed_columns(earlier: Settings, later: Settings) -> tuple[Settings, list[str]]:
    """Keep the chosen columns of a file that is read again, under their new names. Also return those that are lost.

    A guessed column stays if it would be guessed again, or if other work, such as painted points, depends on it.
    """
    file = data_of(later).file
    roles = column_controls(earlier)
    user_chosen = _user_chosen_columns(earlier)
    renamed = file.renamed_columns(data_of(earlier).file)
    guesses = named_columns(with_first_guesses(later))
    lost = []
    for name, old in earlier.non_defaults.items():
        if not isinstance(earlier.controls[name], ColumnChoice):
            continue
        column = renamed.get(old, old)
        if name in roles and name not in user_chosen:
            if column == guesses.get(name) or earlier.non_defaults.keys() & roles[name].resets:
                later = _with_valid_columns(later, {name: column})
        elif column in file.column_names():
            later = later.with_values(**{name: column})
        else:
            later = later.without(name)
            lost.append(column)
    return later, lost


def _keep_columns_by_name(earlier: Settings, later: Settings) -> tuple[Settings, list[str]]:
    """Keep all the columns in use for a corrected copy of the file, and only the chosen ones for any other file."""
    user_chosen = _user_chosen_columns(earlier)
    kept = named_columns(earlier) if _is_corrected_copy(earlier, later) else user_chosen
    later = _with_valid_columns(later, kept)
    return later, [column for role, column in user_chosen.items() if role not in later.non_defaults]


def _is_corrected_copy(earlier: Settings, later: Settings) -> bool:
    """Tell whether the two files have most of their columns in common."""
    if not earlier.upload:
        return data_of(earlier).is_file  # The link was made from a file that this visitor does not have.
    old, new = (set(data_of(each).file.column_names()) for each in (earlier, later))
    if "column 2" in old:  # The file has no header, and all such files get the same column names.
        return old == new
    return len(old & new) > len(old | new) / 2


def _keep_other_choices(earlier: Settings, later: Settings) -> tuple[Settings, list[str]]:
    """Restore by name the other choices that the change of file has reset. Also return the names that are lost."""
    cleared = set(earlier.controls["data"].resets) - set(DataFile.controls) - set(column_controls(earlier))
    lost: list[str] = []
    for name in (name for name in earlier.controls if name in cleared):
        control = earlier.controls[name]  # This may only stand in for the control of another tab.
        owner = control.owner if isinstance(control, OtherViewControl) else type(earlier)
        control = owner.controls[name]
        old, new = owner(earlier.non_defaults, earlier.upload), owner(later.non_defaults, later.upload)
        with suppress(InputError):  # One of the files gives this control no options.
            if isinstance(control, Choice):
                text, missing = _same_option(control, old, new)
            elif isinstance(control, Row):
                text, missing = _same_cells(control, old, new)
            else:
                continue
            lost += missing
            if text is not None:
                later = later.with_values(**{name: control.read(text)})
    return later, lost


def _same_option(control: Choice, old: Settings, new: Settings) -> tuple[str | None, list[str]]:
    """Return the key of the new option that has the old one's label, or None, and the label if a choice is lost.

    A constant default is carried over too. Links omit such a default, so the visitor may well have chosen it.
    """
    is_chosen = control.name in old.non_defaults
    if not is_chosen and (callable(control.default) or not resolve(control.when, old)):
        return None, []
    label = control.in_words(old)
    keys = {text: key for key, text in resolve(control.options, new).items()}
    return keys.get(label), [label] if is_chosen and label not in keys else []


def _same_cells(control: Row, old: Settings, new: Settings) -> tuple[str | None, list[str]]:
    """Return the row's URL text with each filled cell under the same field name, and the fields that are gone."""
    if control.name not in old.non_defaults:
        return None, []
    cells, fields = old.non_defaults[control.name], control.fields(new)
    blank = None if None in cells else ""  # A row with None in it lists only the changed cells; see `Row`.
    filled = {field: cell for field, cell in zip(control.fields(old), cells, strict=False) if cell != blank}
    missing = [field for field in filled if field not in fields]
    if len(missing) == len(filled):
        return None, missing
    moved = tuple(filled.get(field, blank) for field in fields)
    return control.write((*moved, REST_UNCHANGED) if blank is None else moved), missing
