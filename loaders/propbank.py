"""PropBank's frames, in the layout of release 3 and in NLTK's older one."""

import tarfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import pandas as pd

from kg.build.stage import Tables, links
from kg.errors import KgError
from kg.knowledge.terms import concept_name

_ALIAS_PARTS = {"v": "verb", "n": "noun", "j": "adj", "r": "adv", "l": "verb"}


def load(files: list[Path]) -> Tables:
    """`files` are frame files, or archives of them."""
    rolesets, roles, aliases = [], [], []
    for frameset in (frameset for file in files for frameset in _framesets(file)):
        for predicate in frameset.iter("predicate"):
            for roleset in predicate.iterfind("roleset[@id]"):
                name = roleset.attrib["id"]
                rolesets.append(_roleset(roleset))
                roles += [_role(name, role) for role in roleset.iter("role")]
                aliases += [(word, name, pos) for word, pos in _aliases(predicate, roleset) if word]
    if not rolesets:
        raise KgError(f"{files[0]} holds no PropBank roleset. Give the release's archive or its frames folder.")
    role_table = pd.DataFrame(roles, columns=["name", "roleset", "number", "function", "gloss", "thematic"])
    role_table = role_table.drop_duplicates("name")
    evokes = pd.DataFrame(aliases, columns=["start", "end", "pos"]).drop_duplicates()
    owns = pd.DataFrame({"start": role_table["roleset"], "end": role_table["name"]})
    return {
        "Roleset": pd.DataFrame(rolesets).drop_duplicates("name"),
        "Role": role_table,
        "links": pd.concat([links(evokes, "Concept", "Roleset", "EVOKES"), links(owns, "Roleset", "Role", "HAS_ROLE")]),
    }


def _framesets(file: Path) -> Iterator[Element]:
    if file.suffix.lower() == ".xml":
        yield parse_xml(str(file), file.read_bytes())
        return
    place = "its start"
    try:
        with tarfile.open(file) as archive:
            for member in archive:
                place, path = member.name, Path(member.name)
                is_frame = path.parent.name == "frames" and path.suffix == ".xml" and not path.name.startswith(".")
                if is_frame and (content := archive.extractfile(member)):
                    yield parse_xml(f"{file}: {place}", content.read())
    except (tarfile.TarError, EOFError, OSError, zlib.error) as error:
        raise KgError(f"{file} is cut short or damaged at {place} ({error}). Fetch it again.") from error


def parse_xml(place: str, content: bytes) -> Element:
    """ElementTree never fetches the DTD that a frame names."""
    try:
        return ElementTree.fromstring(content)
    except ElementTree.ParseError as error:
        raise KgError(f"{place}, line {error.position[0]}: not well-formed XML. Mend it or fetch it again.") from error


def _roleset(roleset: Element) -> dict[str, Any]:
    classes = [link.get("class", "") for link in roleset.iterfind(".//*[@resource='VerbNet'][@class]")]
    classes += [number for number in roleset.get("vncls", "").split() if number[0].isdigit()]
    sentences = (" ".join((text.text or "").split()) for text in roleset.iterfind("example/text"))
    return {
        "name": roleset.attrib["id"],
        "gloss": roleset.get("name", ""),
        "verbnet": sorted(set(classes)) or None,
        "examples": [sentence for sentence in sentences if sentence] or None,
    }


def _role(roleset: str, role: Element) -> tuple[str | None, ...]:
    number, function = role.get("n", "").upper(), role.get("f", "").upper()
    themes = [link.text for link in role.iterfind("rolelinks/rolelink[@resource='VerbNet']")]
    themes += [link.get("vntheta") for link in role.iter("vnrole")]
    label = f"ARGM-{function}" if number == "M" and function else f"ARG{number}"
    thematic = next((theme.strip().lower() for theme in themes if theme), None)
    return f"{roleset} {label}", roleset, number, function or None, role.get("descr", ""), thematic


def _aliases(predicate: Element, roleset: Element) -> list[tuple[str, str]]:
    """The older layout has no aliases: its predicates are verbs."""
    found = [(alias.text or "", _ALIAS_PARTS.get(alias.get("pos", ""), "other")) for alias in roleset.iter("alias")]
    return [(concept_name(word), pos) for word, pos in found or [(predicate.get("lemma", ""), "verb")]]
