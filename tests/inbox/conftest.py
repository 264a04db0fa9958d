from tests.club import club, empty_club  # noqa: F401
