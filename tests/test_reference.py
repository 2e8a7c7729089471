"""The API reference: everything public is in it and has a docstring, whose examples run."""

import doctest
import functools
import inspect
import re
import sys
from pathlib import Path

import pytest

import tetrarium
import tetrarium_scoretable
from tetrarium.plugins.hooks import SPECIFICATIONS

REFERENCE = Path(__file__).parent.parent / "docs/reference"
PUBLIC = {
    f"{package.__name__}.{name}": getattr(package, name)
    for package in (tetrarium, tetrarium_scoretable)
    for name in package.__all__
}
SCOPE = {"tetrarium": tetrarium} | {name: getattr(tetrarium, name) for name in tetrarium.__all__}


PAGES = "".join(page.read_text("utf-8") for page in REFERENCE.glob("*.md"))
# The classes of which the reference promises only some members.
PROMISED = {
    name: members.split(", ")
    for name, members in re.findall(r"^::: \w+\.(\w+)\n +options: { members: \[(.*?)\]", PAGES, re.M)
}


def is_ours(value):
    return (inspect.isclass(value) or inspect.isroutine(value)) and value.__module__.startswith("tetrarium")


def members_of(cls):
    """Its public methods and properties, with those that it inherits from classes of ours."""
    for owner in filter(is_ours, cls.__mro__):
        for name, member in vars(owner).items():
            is_property = isinstance(member, property | functools.cached_property)
            is_public = name[0] != "_" and name in PROMISED.get(cls.__name__, [name])
            if is_public and (is_property or inspect.isroutine(member) or inspect.isgetsetdescriptor(member)):
                yield owner, name


def docstrings():
    """Each docstring that is owed, with its module, by name. Values such as `hookimpl` cannot have their own."""
    found = {}
    for value in filter(is_ours, [*PUBLIC.values(), *SPECIFICATIONS.values()]):
        found[value.__name__] = value.__doc__ or "", value.__module__
        for owner, name in members_of(value) if inspect.isclass(value) else ():
            # An override may leave the words to what it overrides.
            texts = (
                getattr(base, name).__doc__ for base in filter(is_ours, owner.__mro__) if name in vars(base)
            )
            found[f"{owner.__name__}.{name}"] = next(filter(None, texts), ""), owner.__module__
    return found


DOCSTRINGS = docstrings()


def test_the_reference_lists_each_public_name_once():
    listed = re.findall(r"^::: (\w+\.\w+)$", PAGES, re.M)
    assert set(listed) == set(PUBLIC), (
        "give each a line `::: tetrarium.NAME` under its topic in docs/reference/"
    )
    assert len(listed) == len(PUBLIC)


def test_a_class_that_is_public_in_part_has_those_members_and_names_them():
    assert list(PROMISED) == ["Catalog"]
    for name, members in PROMISED.items():
        for member in members:
            assert f"{name}.{member}" in DOCSTRINGS
            assert f"`{member}`" in DOCSTRINGS[name][0].splitlines()[0]


@pytest.mark.parametrize("name", [name for name, (text, _) in DOCSTRINGS.items() if ">>>" in text])
def test_a_docstrings_examples_work(name):
    text, module = DOCSTRINGS[name]
    examples = doctest.DocTestParser().get_doctest(text, vars(sys.modules[module]) | SCOPE, name, None, None)
    assert doctest.DocTestRunner(verbose=False).run(examples).failed == 0


def test_each_public_name_method_and_property_has_a_docstring():
    def is_real(name, text):
        # Dataclasses, named tuples and enums make one up from their name.
        return len(text.split()) >= 3 and not text.startswith(f"{name}(")

    def is_in_its_class(name):
        # A kernel's C attributes can hold no docstring.
        owner, _, member = name.partition(".")
        return owner in ("Field", "Piece", "Random") and f"`{member}`" in DOCSTRINGS[owner][0]

    owed = [name for name, (text, _) in DOCSTRINGS.items() if not is_real(name, text)]
    assert " ".join(name for name in owed if not is_in_its_class(name)) == ""
