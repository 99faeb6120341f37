"""Every public name has a NumPy-style docstring with an example that runs, and is listed in docs/library.md."""

import doctest
import inspect
import re
from pathlib import Path

import pytest

import bayesviz as bv

every_public_name = pytest.mark.parametrize("name", bv.__all__)


def sections(name):
    """Return the text under each heading of a public name's own docstring. The summary has the heading ""."""
    summary, *parts = re.split(r"^(\w[\w ]*)\n-{3,}\n", inspect.cleandoc(getattr(bv, name).__doc__ or ""), flags=re.M)
    return {"": summary} | dict(zip(parts[::2], parts[1::2], strict=True))


def parameters(name):
    value = getattr(bv, name)
    return [] if inspect.ismodule(value) or value is bv.InputError else list(inspect.signature(value).parameters)


@every_public_name
def test_the_docstring_has_its_sections(name):
    value, required = getattr(bv, name), ["", "Examples"]
    if parameters(name):
        required.append("Parameters")
    if not inspect.ismodule(value):
        required.append("Attributes" if inspect.isclass(value) else "Returns")
    assert [heading for heading in required if not sections(name).get(heading, "").strip()] == []


@pytest.mark.parametrize("name", [name for name in bv.__all__ if parameters(name)])
def test_every_parameter_is_described(name):
    # An entry is a line such as "a, b : float", followed by an indented description.
    entries = re.findall(r"^(\S[^:\n]*?)(?: : .*)?\n +\S", sections(name).get("Parameters", ""), re.M)
    described = [parameter.lstrip("*") for entry in entries for parameter in entry.split(", ")]
    assert sorted(described) == sorted(parameters(name))


@every_public_name
def test_the_example_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example = doctest.DocTestParser().get_doctest(sections(name).get("Examples", ""), {}, name, None, 0)
    results = doctest.DocTestRunner(verbose=False).run(example)
    assert results.attempted
    assert not results.failed


def test_the_index_of_the_library_page_lists_exactly_the_public_names():
    page = (Path(__file__).parents[1] / "docs/library.md").read_text(encoding="utf-8")
    index = page.partition("\n## Index\n")[2].partition("\n## ")[0]
    assert sorted(re.findall(r"^\|[^|\n]*\| `(\w+)` \|", index, re.M)) == sorted(bv.__all__)
