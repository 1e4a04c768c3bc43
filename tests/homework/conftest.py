import hashlib
from functools import cache

import pytest


@pytest.fixture(scope="session", autouse=True)
def remembered_set_ids():
    """A set's id is slow to work out on purpose, and many tests make the same set."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(hashlib, "pbkdf2_hmac", cache(hashlib.pbkdf2_hmac))
        yield
