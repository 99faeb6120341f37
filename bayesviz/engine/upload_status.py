"""What pages and exports tell a visitor about their uploaded file: open questions, warnings and privacy."""

from contextlib import suppress
from functools import cached_property

from bayesviz.data.report import AmbiguousError, Question
from bayesviz.errors import InputError
from bayesviz.kit.columns import named_columns, with_guesses
from bayesviz.kit.data_source import data_of, source_of
from bayesviz.kit.settings import Settings
from bayesviz.language.messages import plural, quoted, say, sentences


class UploadStatus:
    """Reports on the data that the settings use. A lesson with no Data menu (`DataSource`) has nothing to report."""

    def __init__(self, settings: Settings) -> None:
        self.settings, self.source = settings, source_of(settings)

    @cached_property
    def questions(self) -> list[Question]:
        """The open questions on how to read the file. Those on the whole file and on the columns in use come first."""
        if not self.source or not self.settings.upload:
            return []
        try:
            questions = data_of(self.settings).file.report.questions
        except AmbiguousError as error:
            return [error.question]
        except InputError:
            return []
        used_columns = set(named_columns(with_guesses(self.settings)).values())
        on_unused_columns = [each for each in questions if each.columns and used_columns.isdisjoint(each.columns)]
        questions = [each for each in questions if each not in on_unused_columns] + on_unused_columns
        with suppress(InputError):
            return [*self.source.questions(self.settings), *questions]
        return questions

    def warnings(self) -> str:
        """Say what the table reader may have left out or misread. The text is shown beside the picture."""
        if not self.source:
            return ""
        unanswered = plural(
            "There is {n} open question on how to read the file.",
            "There are {n} open questions on how to read the file.",
            len(self.questions),
        )
        with suppress(InputError):
            return sentences(data_of(self.settings).warnings, unanswered if self.questions else "")
        return ""

    def privacy_notice(self, output: str) -> str:
        """Say how much of the file an `output` reveals: for example, that "an export" holds "all of its cells"."""
        if not self.source or not (upload := self.settings.upload):
            return ""
        at_most = say(
            "Of the file {file}, {what} holds at most {these}.",
            file=quoted(upload.name),
            what=output,
            these=self.source.discloses,
        )
        return sentences(at_most, self.source.also_discloses(self.settings))
