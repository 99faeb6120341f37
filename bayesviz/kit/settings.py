"""A lesson's settings: its controls, declared once as class attributes, and the values chosen for them."""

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
from bayesviz.language.messages import say

Query = Mapping[str, str]
Uploads = Mapping[str, Upload]  # by fingerprint
GridEdits = Mapping[str, protocol.GridEdit]  # by the name of the grid
Part = TypeVar("Part", bound="Settings")


def parse_query(text: str) -> dict[str, str]:
    return dict(parse_qsl(text, keep_blank_values=True))


class Settings:
    controls: ClassVar[dict[str, Control[Any]]] = {}
    # On the `earlier` settings of `after_change`, this says what has been done to their grids since.
    grid_edits: GridEdits = MappingProxyType({})

    def __init_subclass__(cls) -> None:
        cls.controls = {
            name: control
            for declaring in reversed(cls.__mro__)
            for name in vars(declaring)
            if isinstance(control := getattr(cls, name, None), Control)
        }

    def __init__(self, chosen: Mapping[str, Any] | None = None, upload: Upload | None = None) -> None:
        chosen = chosen or {}
        self.chosen = {
            name: control.with_messages(chosen[name])
            for name, control in self.controls.items()
            if name in chosen and not control.is_default(chosen[name])
        }
        self.upload = upload
        self._parts: dict[type, Any] = {}

    @classmethod
    def read(
        cls, query: Query, uploads: Uploads | None = None, before: Query | None = None
    ) -> tuple[Self, dict[str, str]]:
        """The settings of a link, and what is wrong with each bad value. Such a control stays as it was `before`."""
        chosen, faults = {}, {}
        for name, control in cls.controls.items():
            if name not in query:
                continue
            try:
                chosen[name] = control.read(query[name])
            except InputError as error:
                faults[name] = str(error)
                with suppress(InputError, KeyError):
                    chosen[name] = control.read((before or {})[name])
        settings = cls(chosen, (uploads or {}).get(cls(chosen).fingerprint()))
        if before is not None and (refusals := settings._refusals(query, before)):
            restored = with_changes(query, {name: before.get(name) for name in refusals})
            return cls.read(restored, uploads, before)[0], refusals | faults
        return settings, faults

    def _refusals(self, query: Query, before: Query) -> dict[str, str]:
        """Why each new value fails the `check` of its control."""
        refusals = {}
        for name, control in self.controls.items():
            if control.check and name in query and query[name] != before.get(name):
                try:
                    control.check(self)
                except InputError as error:
                    refusals[name] = str(error)
        return refusals

    def fingerprint(self) -> str:
        """Of the file that these settings work on, if any."""
        return ""

    def file_warnings(self) -> str:
        """What the reader of that file may have left out or garbled, to stand beside the picture."""
        return ""

    def disclosure(self, what: str) -> str:
        """A sentence on how much of that file is in `what`, such as an export."""
        return ""

    @cached_property
    def query(self) -> dict[str, str]:
        """All that differs from the defaults."""
        return {name: self.controls[name].write(value) for name, value in self.chosen.items()}

    @cached_property
    def key(self) -> tuple[Any, ...]:
        # Without the file itself, the same link is another key: nobody is served from another's upload.
        return type(self), tuple(self.query.items()), self.upload.key if self.upload else None

    @property
    def digest(self) -> str:
        return self.upload.digest if self.upload else ""

    @property
    def link(self) -> str:
        return urlencode(self.query)

    def with_values(self, **changes: Any) -> Self:
        changed = type(self)(self.chosen | changes, self.upload)
        # The stops of a sweep then share the parts that their slider does not touch, and each key is written once.
        for part, settings in self._parts.copy().items():
            if changes.keys().isdisjoint(settings.controls) and not self._redefined(cast(Hashable, part)):
                changed._parts[part] = settings
        return changed

    def without(self, *names: str) -> Self:
        return type(self)({name: value for name, value in self.chosen.items() if name not in names}, self.upload)

    def only(self, part: type[Part]) -> Part:
        """The settings of a base class: the cache key of a step that the other controls do not change."""
        if part not in self._parts:
            redefined = {name: getattr(self, name) for name in self._redefined(cast(Hashable, part))}
            self._parts[part] = part(self.chosen | redefined, self.upload)
        return self._parts[part]

    @classmethod
    @lru_cache(500)
    def _redefined(cls, part: Any) -> list[str]:
        return [name for name, control in part.controls.items() if cls.controls[name].default != control.default]

    def changes(self, query: Query) -> Changes:
        """What setting these values by hand does to the link: it also takes out those that stop making sense."""
        changed = self.with_values(**{name: self.controls[name].read(text) for name, text in query.items()})
        stale = [
            other
            for name in query
            if self.controls[name].resets and getattr(changed, name) != getattr(self, name)
            for other in self.controls[name].resets
        ]
        return dict.fromkeys(stale) | {name: changed.query.get(name) for name in query}

    def label_of(self, name: str) -> str:
        try:
            return resolve(self.controls[name].label, self)
        except InputError:
            return name

    def spelled(self) -> list[str]:
        """Each value of the link, after the label of its control."""
        lines = []
        for name, text in self.query.items():
            with suppress(InputError):
                text = self.controls[name].spelled(self)
            lines.append(say("{label}: {value}", label=self.label_of(name), value=text))
        return lines

    def with_translated_names(self, words: Mapping[str, str]) -> Self:
        """With the settings that name the contents of a grid put into the `words` that the grid is about to take."""
        return self

    def after_change(self, earlier: Self) -> Self:
        """After a change by hand: with the other settings still meaning the same.

        It is not called when only sliders move to their stops and nothing is painted, so that all who reach a picture
        can share one reply. See `shareable` in web/link/requests.js.
        """
        return self

    def change_notice(self, requested: Self) -> str:
        """A sentence for the visitor, if `after_change` had to drop some work from the `requested` settings."""
        return ""

    def describe(self) -> list[protocol.Control]:
        """The controls that apply now. One that depends on unreadable data waits until that is mended."""
        described = []
        for control in self.controls.values():
            with suppress(InputError):
                if resolve(control.when, self):
                    described.append(control.describe(self))
        return described


def with_changes(query: Query, changes: Changes) -> dict[str, str]:
    return {name: text for name, text in {**query, **changes}.items() if text is not None}
