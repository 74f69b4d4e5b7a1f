"""lz-string, the compression in the editors' links.

The packages on PyPI cannot cap their output, and a link of 50 kB can expand to hundreds of MB.
"""

from string import ascii_lowercase, ascii_uppercase, digits

from gridproof.core.errors import InputError
from gridproof.core.limits import LONGEST_EXPANSION, LONGEST_LINK

_ALPHABET = ascii_uppercase + ascii_lowercase + digits + "+/"
# Numbers are sent lowest bit first, so each character's six bits are kept reversed.
_BITS = {char: int(f"{value:06b}"[::-1], 2) for value, char in enumerate(_ALPHABET)}
_CHARACTERS = {bits: char for char, bits in _BITS.items()}
_BITS["-"] = _BITS["/"]  # the one difference in the alphabet for URI components
_BYTE, _WORD, _END = range(3)


class Damaged(InputError):
    def __init__(self, how: str) -> None:
        super().__init__(f"the link {how}: copy the whole of it again")


def expand(payload: str) -> str:
    if len(payload) > LONGEST_LINK:
        raise InputError(f"the link is longer than the limit of {LONGEST_LINK:,} characters")
    characters = iter(payload)
    buffer = buffered = 0

    def take(width: int) -> int:
        nonlocal buffer, buffered
        while buffered < width:
            bits = _BITS.get(next(characters, ""))
            if bits is None:
                raise Damaged("is cut short")
            buffer |= bits << buffered
            buffered += 6
        number = buffer & ((1 << width) - 1)
        buffer >>= width
        buffered -= width
        return number

    table, pieces, size = [""] * 3, list[str](), 0
    while (code := take(len(table).bit_length())) != _END:
        if code in (_BYTE, _WORD):
            piece = chr(take(8 if code == _BYTE else 16))
            table.append(piece)
        elif code < len(table):
            piece = table[code]
        elif code == len(table) and pieces:
            piece = pieces[-1] + pieces[-1][0]
        else:
            raise Damaged("is damaged")
        if pieces:
            table.append(pieces[-1] + piece[0])
        pieces.append(piece)
        size += len(piece)
        if size > LONGEST_EXPANSION:
            raise InputError(f"the link expands past the limit of {LONGEST_EXPANSION:,} characters")
    # The characters are UTF-16 units.
    return "".join(pieces).encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def compress(text: str) -> str:
    """What JavaScript's `compressToBase64` makes of a text in ASCII."""
    codes: dict[str, int] = {}
    unsent: set[str] = set()
    numbers: list[tuple[int, int]] = []  # each with its width
    table_size = 3  # as the reader will have it

    def send(piece: str) -> None:
        nonlocal table_size
        grows = bool(numbers)
        if piece in unsent:
            unsent.remove(piece)
            numbers.extend([(_BYTE, table_size.bit_length()), (ord(piece), 8)])
            table_size += 1
        else:
            numbers.append((codes[piece], table_size.bit_length()))
        table_size += grows

    piece = ""
    for char in text:
        if char not in codes:
            codes[char] = len(codes) + 3
            unsent.add(char)
        if piece + char in codes:
            piece += char
        else:
            send(piece)
            codes[piece + char] = len(codes) + 3
            piece = char
    if piece:
        send(piece)
    numbers.append((_END, table_size.bit_length()))

    written, buffer, buffered = [], 0, 0
    for number, width in numbers:
        buffer |= number << buffered
        buffered += width
        while buffered >= 6:
            written.append(_CHARACTERS[buffer & 63])
            buffer >>= 6
            buffered -= 6
    written.append(_CHARACTERS[buffer])
    return "".join(written) + "=" * (-len(written) % 4)
