"""A Griffe extension, which fits this project's docstrings and comments to mkdocstrings.

Griffe itself takes a kernel's docstrings from the compiled module, and its types from the stub.
"""

import re

import griffe

EXAMPLE = re.compile(r"^>>> .*(?:\n.+)*", re.M)
COMMENT = re.compile(r"  # (?!noqa|type:)(.*)$")


class Docstrings(griffe.Extension):
    def on_attribute_instance(self, *, attr, **_):
        """A field is documented by the comment at the end of its line."""
        if not attr.docstring and (comment := COMMENT.search("".join(attr.lines[-1:]))):
            attr.docstring = griffe.Docstring(comment[1], parent=attr)

    def on_object(self, *, obj, **_):
        """Markdown would take an example with no fence for a quotation."""
        if obj.docstring:
            obj.docstring.value = EXAMPLE.sub(r"```pycon\n\g<0>\n```", obj.docstring.value)

    def on_class(self, *, cls, **_):
        """Leaves out what would be a bare name: an override, or a field that the signature shows."""
        for name, member in list(cls.members.items()):
            if member.is_alias or member.docstring or name.startswith("_"):
                continue
            if "dataclass" in cls.labels or any(name in base.members for base in cls.mro()):
                del cls.members[name]
