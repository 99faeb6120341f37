"""A lesson: a page with one or more views, which are shown as tabs.

A lesson's link holds the settings of all its views, so changing the tab loses no work.
"""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Self

from numpy.random import RandomState

from bayesviz.cache import remember
from bayesviz.errors import InputError, LessonError
from bayesviz.frontend import protocol
from bayesviz.kit.columns import ColumnChoice
from bayesviz.kit.controls import Choice, Control, resolve
from bayesviz.kit.data_source import DataSource
from bayesviz.kit.edits import adopt_translation
from bayesviz.kit.exercise import MAX_TRIES, Exercise, ExerciseSettings, no_problem_error
from bayesviz.kit.formulas import typeset
from bayesviz.kit.painting import Paint, paint_controls
from bayesviz.kit.scene import Frame, Scene
from bayesviz.kit.settings import GridEdits, Query, Settings, Uploads
from bayesviz.kit.story import Challenge, StoryStep
from bayesviz.kit.view import Action, View
from bayesviz.language.messages import quoted, say, sentences

# No control may have these names. Links use them to say how a lesson is presented, or the engine uses them.
RESERVED = {
    "lang",
    "present",
    "show",
    "predict",
    "guess",
    "practice",
    "exercise",
    "answered",
    "pin",
    "lecture",
    "title",
    "note",
    "slide",
    "step",
    "panels",
    "hide",
    "view",
    "buttons",
    "embed",
}


@remember
def cached_scene(view: View[Any, Any], settings: Settings) -> Scene:
    """Return the view's scene. It is cached, since an exercise with few problems draws the same ones repeatedly."""
    return view.scene_at(settings)


@dataclass(eq=False, kw_only=True)
class OtherViewControl(Control[Any]):
    """A hidden stand-in for a control of another view. It keeps the value in the link, and defers to the `owner`."""

    owner: type[Settings]

    @classmethod
    def of(cls, owner: type[Settings], name: str) -> Self:
        control = owner.controls[name]

        def on_owner(declared: Any) -> Any:
            return (
                (lambda settings: declared(owner(settings.chosen, settings.upload))) if callable(declared) else declared
            )

        return cls(on_owner(control.label), on_owner(control.default), when=False, resets=control.resets, owner=owner)

    def read(self, text: str) -> Any:
        return self.owner.controls[self.name].read(text)

    def write(self, value: Any) -> str:
        return self.owner.controls[self.name].write(value)

    def in_words(self, settings: Any) -> str:
        return self.owner.controls[self.name].in_words(self.owner(settings.chosen, settings.upload))

    def widget(self, settings: Any) -> protocol.Widget:
        return self.owner.controls[self.name].widget(self.owner(settings.chosen, settings.upload))


def _with_resets(settings: type[Settings]) -> type[Settings]:
    """Make sure that other data resets the columns and the painting, and that another column resets the painting."""
    declared = {
        name: control.owner.controls[name] if isinstance(control, OtherViewControl) else control
        for name, control in settings.controls.items()
    }
    dependants = {DataSource: (ColumnChoice, Paint), ColumnChoice: (Paint,)}
    changed = {}
    for name, control in settings.controls.items():
        kinds = next((kinds for kind, kinds in dependants.items() if isinstance(declared[name], kind)), ())
        if unlisted := [
            other for other in declared if isinstance(declared[other], kinds) and other not in control.resets
        ]:
            changed[name] = control.copy_with(resets=(*control.resets, *unlisted))
    return type(settings.__name__, (settings,), changed) if changed else settings


class Lesson:
    """A page of the course, at the address `slug`.

    `examples` maps a label to a whole query. `cover` is the number of the panel that the home page shows. `shares` is a
    settings class whose values follow a visitor among all the lessons that name it. `opening` is the query that links
    to the lesson lead to, if that makes a better start than the defaults.
    """

    def __init__(
        self,
        slug: str,
        name: str,
        *views: View[Any, Any],
        examples: Mapping[str, str] | None = None,
        shares: type[Settings] | None = None,
        cover: int = 0,
        story: Sequence[StoryStep] = (),
        opening: str = "",
        exercises: Sequence[Exercise] = (),
    ) -> None:
        self.slug, self.name, self.views = slug, typeset(name), views
        self.examples = {typeset(label): query for label, query in (examples or {}).items()}
        self.shares, self.cover = shares, cover
        self.story, self.opening = typeset(story), opening
        self._check_declaration()
        self._check_exercises(exercises)
        self.exercises = {exercise.slug: exercise for exercise in exercises}
        self._classes = {view.slug: _with_resets(self._with_other_views(view)) for view in views}
        self.question, self.settings = views[0].question, self._classes[views[0].slug]

    def _check_declaration(self) -> None:
        if not re.fullmatch("[a-z][a-z0-9-]*", self.slug) or self.slug == "lecture":
            raise LessonError(
                say(
                    "A lesson’s address is of small letters, digits and hyphens, and is not “lecture”. Change {slug}.",
                    slug=quoted(self.slug),
                )
            )
        if not self.views or not all(isinstance(view, View) for view in self.views):
            raise LessonError(say("A lesson takes its address, its name, and then one or more of kit.View."))
        slugs = {view.slug for view in self.views if view.name and re.fullmatch("[a-z0-9-]+", view.slug)}
        if 1 < len(self.views) != len(slugs):
            raise LessonError(
                say("Give each view of {slug} a name, and a slug of its own in small letters.", slug=quoted(self.slug))
            )
        controls = [(name, control) for view in self.views for name, control in view.settings.controls.items()]
        reserved = RESERVED | {*dir(Settings), "chosen", "upload"}
        if sources := {name for name, control in controls if isinstance(control, DataSource)}:
            if sources != {"data"}:
                raise LessonError(say("Declare a kit.DataSource under the name “data”."))
            hidden = DataSource.hidden_controls
            reserved |= {name for name, control in controls if hidden.get(name, control) is not control}
        for view in self.views:
            if taken := view.settings.controls.keys() & reserved:
                raise LessonError(
                    say("Rename the control {name}: bayesviz itself uses that name.", name=quoted(min(taken)))
                )
            for name, control in view.settings.controls.items():
                try:
                    if not callable(control.default):
                        control.read(control.write(control.default))
                except InputError as error:
                    raise LessonError(
                        say("Mend the default of {name}. {fault}", name=quoted(name), fault=str(error))
                    ) from None

    def _check_exercises(self, exercises: Sequence[Exercise]) -> None:
        if not isinstance(exercises, Sequence) or not all(isinstance(each, Exercise) for each in exercises):
            raise LessonError(say("A lesson takes its exercises as a list of kit.Exercise."))
        tabs = {view.slug for view in self.views}
        taken = {view.slug or self.slug for view in self.views}
        for exercise in exercises:
            name = quoted(exercise.slug)
            if exercise.slug in taken or not re.fullmatch("[a-z0-9-]+", exercise.slug):
                raise LessonError(
                    say("Give the exercise {name} a slug in small letters that no other, and no view, has.", name=name)
                )
            if exercise.tab and exercise.tab not in tabs:
                raise LessonError(
                    say(
                        "The tab of the exercise {name} is {tab}, which is no view’s slug.",
                        name=name,
                        tab=quoted(exercise.tab),
                    )
                )
            taken.add(exercise.slug)

    def _with_other_views(self, view: View[Any, Any]) -> type[Settings]:
        """Extend the view's settings class with the tabs, and with stand-ins for the other views' controls."""
        if len(self.views) == 1:
            return view.settings
        owners = {name: other.settings for other in reversed(self.views) for name in other.settings.controls}
        stand_ins = {
            name: OtherViewControl.of(owner, name)
            for name, owner in owners.items()
            if name not in view.settings.controls
        }
        # Where the views differ in a default, a link must keep even that value. Links omit only constant defaults, so
        # such a default is wrapped in a function.
        differing = {
            name: control.copy_with(default=partial(resolve, control.default))
            for name, control in (view.settings.controls | stand_ins).items()
            if any(other.settings.controls.get(name, control).default != control.default for other in self.views)
        }
        tabs = Choice(say("View"), self.views[0].slug, {each.slug: each.name for each in self.views}, tabs=True)
        return type(view.settings.__name__, (view.settings,), {"view": tabs, **stand_ins, **differing})

    def read(
        self, query: Query, uploads: Uploads | None = None, before: Query | None = None
    ) -> tuple[Settings, dict[str, str]]:
        """Call `Settings.read` for the view or the exercise that the link names."""
        if query.get("exercise") in self.exercises:
            return ExerciseSettings.read(query, None, before)
        named = (each.get("view", "").casefold() for each in (query, before or {}))
        slug = next((slug for slug in named if slug in self._classes), None) if "view" in query else None
        return self._classes.get(slug or "", self.settings).read(query, uploads, before)

    def after_change(self, settings: Settings, earlier: Settings, grid_edits: GridEdits) -> Settings:
        """Adjust the settings after a change by hand, so that the unchanged ones keep their meaning."""
        if isinstance(settings, ExerciseSettings) or isinstance(earlier, ExerciseSettings):
            return settings
        for grid, edit in grid_edits.items():
            if words := edit.get("words"):
                earlier, settings = adopt_translation(grid, words, earlier, settings)
        if type(settings) is not type(earlier):
            # The tab has changed. If work depends on a default that the new view does not share, keep the old value.
            kept = {
                name: earlier.value_of(name)
                for name, control in settings.controls.items()
                if control.default is not earlier.controls[name].default
                and name not in settings.chosen
                and settings.chosen.keys() & control.resets
                and settings.value_of(name) != earlier.value_of(name)
            }
            settings, earlier = (
                settings.with_values(**kept),
                type(settings)(earlier.chosen | kept, earlier.upload or settings.upload),
            )
        earlier.grid_edits = grid_edits
        with suppress(InputError):  # A half-typed table cannot be read, so nothing is adjusted to it.
            settings = settings.after_change(earlier)
        for control in paint_controls(settings):
            with suppress(InputError):  # The picture says why there are no points.
                settings = control.after_change(settings, earlier)
        return settings

    def change_notice(self, settings: Settings, requested: Settings) -> str:
        """Tell the visitor of any work that `after_change` had to drop from the `requested` settings."""
        notices = (control.change_notice(settings, requested) for control in paint_controls(settings))
        return sentences(settings.change_notice(requested), *notices)

    def view_of(self, settings: Settings) -> View[Any, Any]:
        if isinstance(settings, ExerciseSettings):
            return self.exercises[settings.exercise].view
        return next(view for view in self.views if type(settings) is self._classes[view.slug])

    def defaults(self, view: View[Any, Any]) -> Settings:
        return self._classes[view.slug]({"view": view.slug})

    def frame_at(self, settings: Settings) -> Frame:
        return self.view_of(settings).frame_at(settings)

    def scene_at(self, settings: Settings) -> Scene:
        return self.view_of(settings).scene_at(settings)

    def meets(self, challenge: Challenge, settings: Settings) -> bool:
        with suppress(InputError):
            return bool(challenge.is_met(self.view_of(settings).compute(settings)))
        return False

    def _practice_views_on(self, tab: View[Any, Any]) -> list[View[Any, Any]]:
        word_problems = [each.view for each in self.exercises.values() if (each.tab or self.views[0].slug) == tab.slug]
        return [tab, *word_problems] if tab.exercise else word_problems

    @cached_property
    def practice_views(self) -> list[View[Any, Any]]:
        """The views that set practice problems, in the order of the tabs. Each word problem has a view of its own."""
        return [view for tab in self.views for view in self._practice_views_on(tab)]

    def next_practice_view(self, view: View[Any, Any], practising: bool) -> View[Any, Any] | None:
        """Return the view of the next practice problem. Practice starts on the current tab, then cycles through all."""
        if view in self.practice_views and (practising or view not in self.views):
            return self.practice_views[(self.practice_views.index(view) + 1) % len(self.practice_views)]
        return next(iter(self._practice_views_on(view) or self.practice_views), None)

    def problem(self, view: View[Any, Any], seed: int) -> Settings:
        """Return the settings of the view's practice problem with this number."""
        if view.settings is ExerciseSettings:
            return ExerciseSettings({"exercise": view.slug, "practice": seed})
        assert view.exercise
        rng, defaults = RandomState(seed), self.defaults(view)
        for _ in range(MAX_TRIES):
            drawn = Action("exercise", say("Practise"), **view.exercise(rng)).query(defaults)
            settings, errors = self.read(defaults.query | drawn)
            for name, fault in errors.items():
                raise LessonError(
                    say(
                        "The exercise gives {name} a value that it cannot take. {fault}", name=quoted(name), fault=fault
                    )
                )
            if cached_scene(view, settings).answer.suits_practice():
                return settings
        raise no_problem_error(self.slug)
