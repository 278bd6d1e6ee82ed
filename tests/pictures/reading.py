"""Reading a picture back. Parsing it also shows that it is well-formed XML."""

from xml.etree import ElementTree


def drawn(element):
    """The names of the drawings that an element uses, in order."""
    return [use.get("href").removeprefix("#rf-") for use in element.iterfind(".//{*}use")]


def texts(svg):
    """The words that a picture shows, in order."""
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text") if text.text]
