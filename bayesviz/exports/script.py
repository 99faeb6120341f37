"""Exports a worked solution as a Python script that reproduces its answer."""

from bayesviz.engine.link import Link
from bayesviz.errors import InputError
from bayesviz.language.languages import Language
from bayesviz.language.messages import say, translated

IMPORTS_BY_USAGE = {
    "Fraction(": "from fractions import Fraction\n",
    "np.": "import numpy as np\n",
    "pd.": "import pandas as pd\n",
}
SCRIPT = """\
{comments}
{imports}import bayesviz as bv

{script}

# {question}
print(answer)
"""


def to_python(link: Link, language: Language) -> str:
    solution, upload = link.scene(), link.settings.upload
    if not solution.script:
        raise InputError(say("This lesson has no script. Its author can give one as Scene(script=…)."))
    comments = [say("The numbers of {link}", link=link.for_sharing().text)]
    if upload:
        comments.append(say("Your table must be in the current folder, saved as {name!r}.", name=upload.name))
        comments.append(link.privacy_notice(say("this script")))
    return SCRIPT.format(
        comments="\n".join(f"# {' '.join(line.split())}" for line in translated(comments, language)),
        imports="".join(line for usage, line in IMPORTS_BY_USAGE.items() if usage in solution.script),
        script=solution.script,
        question=" ".join(translated(solution.answer.question, language).split()),
    )
