"""Two things that mkdocstrings would otherwise leave out of the API reference."""

from typing import Any

from griffe import Class, Docstring, Extension, Module


def _inherit(cls: Class) -> None:
    """A method that overrides another has its docstring."""
    for base in cls.mro():
        for name in cls.members.keys() & base.members.keys():
            cls.members[name].docstring = cls.members[name].docstring or base[name].docstring


def _list_fields(cls: Class) -> None:
    """An attrs class says how it is made."""
    is_attrs = any(each.callable_path == "attrs.frozen" for each in cls.decorators)
    if is_attrs and cls.docstring and "Attributes:" not in cls.docstring.value:
        made = [member for member in cls.members.values() if member.is_attribute]
        fields = ", ".join(f"{each.name}: {cls[each.name].annotation}" for each in made)
        text = f"`{cls.name}({fields})`\n\n{cls.docstring.value}"
        cls.docstring = Docstring(text, parent=cls, parser=cls.docstring.parser)


class Complete(Extension):
    """The Griffe extension that `mkdocs.yml` names."""

    def on_package(self, *, pkg: Module, **_: Any) -> None:
        for member in pkg.members.values():
            if isinstance(member, Module):
                self.on_package(pkg=member)
            elif isinstance(member, Class):
                _inherit(member)
                _list_fields(member)
