"""Rule 8.3: each roll comes from the seed and from what it is for, never from a stream."""

import hmac


class Dice:
    def __init__(self, seed: str) -> None:
        self._seed = seed.encode()

    def roll(self, *purpose: str | int, faces: int = 6) -> int:
        """HMAC-SHA256 of the purpose's parts joined by `/`, modulo the faces, plus 1."""
        digest = hmac.digest(self._seed, "/".join(map(str, purpose)).encode(), "sha256")
        return int.from_bytes(digest) % faces + 1
