"""Variant codes: five characters that are hard to mistype, the last of which checks the others.

There are no vowels and no look-alikes, and a code starts with a letter, so no spreadsheet takes one for a number or a
date. The alphabet's size is prime, so one wrong character or two swapped ones never give another valid code.
"""

from collections.abc import Container
from random import Random

_LETTERS = "CDFGHJKMNPQRTVWXY"
ALPHABET = _LETTERS + "234789"


def new_code(random: Random, taken: Container[str]) -> str:
    while True:
        body = random.choice(_LETTERS) + "".join(random.choice(ALPHABET) for _ in range(3))
        check = sum(weight * ALPHABET.index(char) for weight, char in enumerate(body, 1)) % len(ALPHABET)
        if (code := body + ALPHABET[check]) not in taken:
            return code
