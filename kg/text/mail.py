"""The parts of a mail that are not its writer's message: greeting, signature and quoted replies."""

import re

from kg.text.conventions import any_of

_SIGNATURE_LINES = 10
_SIGNATURE_WORDS = 8  # in a line

_GREETING, _CLOSING, _THANKS, _FOOTER = (
    re.compile(any_of("mail", key), re.IGNORECASE) for key in ("greetings", "closings", "thanks", "footers")
)
_QUOTED = re.compile(r"(?:>|&gt;)(?![:;=]-?[()]|[_.]<| ?\d)")
_ATTRIBUTION = re.compile(r"On\b.{0,200}\d.{0,200}\bwrote ?:|.{0,100}@.{0,100}\bwrote ?:")
_ORIGINAL = re.compile(r"-{2,} ?(?:Original|Forwarded) message ?-{2,}|Begin forwarded message:", re.IGNORECASE)
_HEADER = re.compile(r"\*?(?:From|Sent|Date|To|Cc|Subject): ?\*?")
_POSTSCRIPT = re.compile(r"P\.? ?S\b", re.IGNORECASE)


def own_words(text: str) -> str:
    """The text with all but its writer's message blanked, so that offsets hold. A text that has no other part stays."""
    if "\n" not in text:
        return text
    raw = text.split("\n")
    filled = [number for number, line in enumerate(raw) if line.strip()]
    lines = [raw[number].strip() for number in filled]
    kept = _unquoted(lines)
    kept = [kept[place] for place in _message([lines[number] for number in kept])]
    if not kept or len(kept) == len(lines):
        return text
    own = {filled[number] for number in kept}
    return "\n".join(line if number in own else " " * len(line) for number, line in enumerate(raw))


def _unquoted(lines: list[str]) -> list[int]:
    """The numbers of the lines that quote no earlier mail."""
    kept: list[int] = []
    for number, line in enumerate(lines):
        following = lines[number + 1] if number + 1 < len(lines) else ""
        wrapped = line.endswith("wrote:") and kept[-1:] == [number - 1] and not line.startswith("On ")
        if wrapped and _ATTRIBUTION.fullmatch(f"{lines[number - 1]} {line}") and lines[number - 1].startswith("On "):
            line = f"{lines[kept.pop()]} {line}"
        if _QUOTED.match(line):
            continue
        if _ATTRIBUTION.fullmatch(line):
            if not _QUOTED.match(following):
                break
        elif _ORIGINAL.fullmatch(line) or (_HEADER.match(line) and _HEADER.match(following) and "From:" in line):
            if kept:
                break
        else:
            kept.append(number)
    return kept


def _message(lines: list[str]) -> list[int]:
    """The numbers of the lines between the greeting and the signature, and of a postscript."""
    first = 1 if lines and _is_greeting(lines[0]) else 0
    end = next((number for number in range(first + 1, len(lines)) if _FOOTER.fullmatch(lines[number])), len(lines))
    postscript = next((number for number in range(first + 1, end) if _POSTSCRIPT.match(lines[number])), end)
    late = range(max(first + 1, postscript - _SIGNATURE_LINES), postscript)
    signature = next((number for number in late if _signs(lines[number], lines[number + 1 : postscript])), postscript)
    return [*range(first, signature), *range(postscript, end)]


def _is_greeting(line: str) -> bool:
    """ "Dear Sam," is one; "Hi I hate this," is the start of the message."""
    words = line.split()
    return bool(_GREETING.fullmatch(line)) and (len(words) <= 3 or sum(word.islower() for word in words) <= 1)


def _signs(line: str, rest: list[str]) -> bool:
    """Whether a signature starts at this line."""
    if _CLOSING.fullmatch(line):
        return not rest or _is_name(rest[0]) or not any(map(_is_prose, rest))
    if line == "--" or _THANKS.fullmatch(line):
        return bool(rest) and _is_name(rest[0])
    return False


def _is_name(line: str) -> bool:
    name = re.split(r"[,|(]", line)[0].strip("-~ ")
    return len(name.split()) <= 4 and name.istitle() and ":" not in name and name[-1] not in "!?"


def _is_prose(line: str) -> bool:
    words = line.split()
    return len(words) > _SIGNATURE_WORDS or (len(words) > 2 and line[-1] in ".!?")
