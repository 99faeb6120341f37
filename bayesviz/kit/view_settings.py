"""Builds the settings class that a view (a tab) has within its lesson: its own controls, plus the other views'."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

from bayesviz.frontend import protocol
from bayesviz.kit.columns import ColumnChoice
from bayesviz.kit.controls import Choice, Control, resolve
from bayesviz.kit.data_source import DataSource
from bayesviz.kit.painting import Paint
from bayesviz.kit.settings import Settings
from bayesviz.kit.view import View
from bayesviz.language.messages import say


def settings_class(view: View[Any, Any], views: Sequence[View[Any, Any]]) -> type[Settings]:
    return _with_resets(_with_other_views(view, views))


@dataclass(eq=False, kw_only=True)
class OtherViewControl(Control[Any]):
    """A hidden stand-in for a control of another view. It keeps the value in the URL, and defers to the `owner`."""

    owner: type[Settings]  # the settings class of the view that declares the control

    @classmethod
    def of(cls, owner: type[Settings], name: str) -> Self:
        control = owner.controls[name]

        def on_owner(declared: Any) -> Any:
            """A label or a default that is a function of the settings must be given the owner's settings."""
            if not callable(declared):
                return declared
            return lambda settings: declared(owner(settings.non_defaults, settings.upload))

        return cls(on_owner(control.label), on_owner(control.default), when=False, resets=control.resets, owner=owner)

    def read(self, text: str) -> Any:
        return self.owner.controls[self.name].read(text)

    def write(self, value: Any) -> str:
        return self.owner.controls[self.name].write(value)

    def in_words(self, settings: Any) -> str:
        return self.owner.controls[self.name].in_words(self.owner(settings.non_defaults, settings.upload))

    def widget(self, settings: Any) -> protocol.Widget:
        return self.owner.controls[self.name].widget(self.owner(settings.non_defaults, settings.upload))


def _with_resets(settings: type[Settings]) -> type[Settings]:
    """Make a change of data reset the chosen columns, and a change of either reset the points edited by hand."""
    declared = {
        name: control.owner.controls[name] if isinstance(control, OtherViewControl) else control
        for name, control in settings.controls.items()
    }
    dependants = {DataSource: (ColumnChoice, Paint), ColumnChoice: (Paint,)}
    changed = {}
    for name, control in settings.controls.items():
        types_to_reset = next((types for cause, types in dependants.items() if isinstance(declared[name], cause)), ())
        to_reset = [other for other in declared if isinstance(declared[other], types_to_reset)]
        if unlisted := [other for other in to_reset if other not in control.resets]:
            changed[name] = control.copy_with(resets=(*control.resets, *unlisted))
    return type(settings.__name__, (settings,), changed) if changed else settings


def _with_other_views(view: View[Any, Any], views: Sequence[View[Any, Any]]) -> type[Settings]:
    """Extend the view's settings class with the tabs, and with stand-ins for the other views' controls."""
    if len(views) == 1:
        return view.settings
    owners = {name: other.settings for other in reversed(views) for name in other.settings.controls}
    stand_ins = {
        name: OtherViewControl.of(owner, name) for name, owner in owners.items() if name not in view.settings.controls
    }
    # If the views give a control different defaults, a chosen value must stay in the URL even where it equals this
    # view's default. URLs omit only constant defaults, so such a default is wrapped in a function.
    differing = {
        name: control.copy_with(default=partial(resolve, control.default))
        for name, control in (view.settings.controls | stand_ins).items()
        if any(other.settings.controls.get(name, control).default != control.default for other in views)
    }
    tabs = Choice(say("View"), views[0].slug, {each.slug: each.name for each in views}, tabs=True)
    return type(view.settings.__name__, (view.settings,), {"view": tabs, **stand_ins, **differing})
