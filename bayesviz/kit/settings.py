"""A lesson's settings: its controls, declared as class attributes, and the values that a link gives them.

A link is a lesson's URL, with the settings as its query. It names a file by its fingerprint, which is a short hash.
"""

from abc import abstractmethod
from collections.abc import Hashable, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from types import MappingProxyType
from typing import Any, ClassVar, Self, TypeVar, cast
from urllib.parse import parse_qsl, urlencode

from bayesviz.data.upload import Upload
from bayesviz.errors import InputError
from bayesviz.frontend import protocol
from bayesviz.frontend.protocol import Changes
from bayesviz.kit.controls import Control, resolve
from bayesviz.kit.formulas import typeset_for
from bayesviz.language.messages import say

Query = Mapping[str, str]
Uploads = Mapping[str, Upload]  # by fingerprint
GridEdits = Mapping[str, protocol.GridEdit]  # by the name of the grid (an editable table)
Subset = TypeVar("Subset", bound="Settings")


def parse_query(text: str) -> dict[str, str]:
    return dict(parse_qsl(text, keep_blank_values=True))


def with_changes(query: Query, changes: Changes) -> dict[str, str]:
    """Return the query after the changes. A change to None removes the value."""
    return {name: text for name, text in {**query, **changes}.items() if text is not None}


class FileControl(Control[str]):
    """A control through which a link can name an uploaded file. `DataSource` is the one that lessons use."""

    hidden_controls: ClassVar[Mapping[str, Control[Any]]]  # They come with it, and say which file to read and how.

    @abstractmethod
    def fingerprint(self, settings: "Settings") -> str:
        """Return the fingerprint of the file that the settings name, or "" if they name none."""


class Settings:
    """The base class of a lesson's settings. Each control of a subclass reads as its current value on an instance.

    Instances are never changed. `non_defaults` holds the values that differ from the defaults, and `upload` is the
    file that the link names, if this visitor has it.
    """

    controls: ClassVar[dict[str, Control[Any]]] = {}
    # This is set only on the `earlier` argument of `after_change`. It holds the edits made to its grids since then.
    grid_edits: GridEdits = MappingProxyType({})

    def __init_subclass__(cls) -> None:
        names = [name for base in reversed(cls.__mro__) for name in vars(base)]
        declared = {name: control for name in names if isinstance(control := getattr(cls, name, None), Control)}
        hidden = next((each.hidden_controls for each in declared.values() if isinstance(each, FileControl)), {})
        cls.controls = {**hidden, **declared}
        for name, control in hidden.items():
            if not hasattr(cls, name):  # If the lesson's author has used this name too, `Lesson` refuses it later.
                setattr(cls, name, control)

    def __init__(self, values: Mapping[str, Any] | None = None, upload: Upload | None = None) -> None:
        values = values or {}
        self.non_defaults = {
            name: control.with_messages(values[name])  # A built-in example's words become translatable.
            for name, control in self.controls.items()
            if name in values and not control.is_default(values[name])
        }
        self.upload = upload
        self._subsets: dict[type, Any] = {}

    @classmethod
    def read(
        cls, query: Query, uploads: Uploads | None = None, before: Query | None = None
    ) -> tuple[Self, dict[str, str]]:
        """Return the settings of a link, and an error message for each bad value.

        A control with a bad value keeps the value that it had in the query `before`.
        """
        values, errors = {}, {}
        for name, control in cls.controls.items():
            if name not in query:
                continue
            try:
                values[name] = control.read(query[name])
            except InputError as error:
                errors[name] = str(error)
                with suppress(InputError, KeyError):
                    values[name] = control.read((before or {})[name])
        settings = cls(values)
        for control in cls.controls.values():
            if uploads and isinstance(control, FileControl):
                settings = cls(values, uploads.get(control.fingerprint(settings)))
        if before is not None and (failed := settings._failed_checks(query, before)):
            restored = with_changes(query, {name: before.get(name) for name in failed})
            return cls.read(restored, uploads, before)[0], failed | errors
        return settings, errors

    def _failed_checks(self, query: Query, before: Query) -> dict[str, str]:
        """Return an error message for each new value that fails the `check` of its control."""
        errors = {}
        for name, control in self.controls.items():
            if control.check and name in query and query[name] != before.get(name):
                try:
                    control.check(self)
                except InputError as error:
                    errors[name] = str(error)
        return errors

    @cached_property
    def query(self) -> dict[str, str]:
        """The text that the link has for each value that differs from its default."""
        return {name: self.controls[name].write(value) for name, value in self.non_defaults.items()}

    @cached_property
    def key(self) -> tuple[Any, ...]:
        """The cache key. It includes the upload, so a visitor who has the link but not the file gets another key."""
        return type(self), tuple(self.query.items()), self.upload.key if self.upload else None

    @property
    def digest(self) -> str:
        """The upload's full hash, by which the cache finds and drops everything that was computed from the file."""
        return self.upload.digest if self.upload else ""

    @property
    def link(self) -> str:
        """The query as text, without the lesson's path or a question mark."""
        return urlencode(self.query)

    def value_of(self, name: str) -> Any:
        """Return a control's value as `with_values` takes it. For a data source, that is its name, not its data."""
        return self.controls[name].value_in(self)

    def with_values(self, **changes: Any) -> Self:
        changed = type(self)(self.non_defaults | changes, self.upload)
        # Reuse the results of `only` that the changes do not touch. The pictures at all values of a slider then share
        # them, and each cache key is built only once.
        for subset, settings in self._subsets.copy().items():
            if changes.keys().isdisjoint(settings.controls) and not self._overridden_defaults(cast(Hashable, subset)):
                changed._subsets[subset] = settings
        return changed

    def without(self, *names: str) -> Self:
        """Return a copy in which these controls are back at their defaults."""
        return type(self)({name: value for name, value in self.non_defaults.items() if name not in names}, self.upload)

    def only(self, subset: type[Subset]) -> Subset:
        """Return the values of a class with fewer controls, as the cache key of a step that needs only those."""
        if subset not in self._subsets:
            overridden = {name: self.value_of(name) for name in self._overridden_defaults(cast(Hashable, subset))}
            self._subsets[subset] = subset(self.non_defaults | overridden, self.upload)
        return self._subsets[subset]

    @classmethod
    @lru_cache(500)
    def _overridden_defaults(cls, subset: Any) -> list[str]:
        """Return the names of the subset's controls to which this class gives another default."""
        return [name for name, control in subset.controls.items() if cls.controls[name].default != control.default]

    def changes(self, query: Query) -> Changes:
        """Return what setting these values by hand does to the link, including the values that they reset."""
        changed = self.with_values(**{name: self.controls[name].read(text) for name, text in query.items()})
        reset = [
            other
            for name in query
            if self.controls[name].resets and changed.value_of(name) != self.value_of(name)
            for other in self.controls[name].resets
        ]
        return dict.fromkeys(reset) | {name: changed.query.get(name) for name in query}

    def label_of(self, name: str) -> str:
        try:
            return self.controls[name].current_label(self)
        except InputError:
            return name

    def in_words(self) -> list[str]:
        """Return a line of the form "label: value" for each value in the link, with any formulas typeset."""
        lines = []
        for name, text in self.query.items():
            with suppress(InputError):
                text = self.controls[name].in_words(self)
            lines.append(say("{label}: {value}", label=self.label_of(name), value=text))
        return typeset_for(self, lines)

    def with_translated_names(self, translations: Mapping[str, str]) -> Self:
        """Override this to translate any setting that refers to a grid's cells by their text.

        It is called at the first edit of a translated example, when `translations` replace the words in the grid.
        """
        return self

    def after_change(self, earlier: Self) -> Self:
        """Override this to adjust other settings after a change by hand, so that they keep their meaning.

        It is not called when only sliders are dragged and no points have been edited by hand, so that all visitors
        can share one cached reply. See `cacheableRequest` in web/state/requests.js.
        """
        return self

    def change_notice(self, requested: Self) -> str:
        """Override this to tell the visitor that `after_change` dropped some work from the `requested` settings."""
        return ""

    def describe(self) -> list[protocol.Control]:
        """Describe the controls that apply now. A control that depends on unreadable data is left out."""
        described = []
        for control in self.controls.values():
            with suppress(InputError):
                if resolve(control.when, self):
                    described.append(control.describe(self))
        return described
