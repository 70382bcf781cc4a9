import pytest

from tracker.gurps.model import catalogue


def _forget():
    catalogue.rows.cache_clear()
    catalogue._spell_spellings.cache_clear()
    catalogue._spellings.cache_clear()


@pytest.fixture
def add_rows(monkeypatch):
    """`add_rows(traits="...")` appends TOML to the catalogue's file of that name, for one test."""
    shipped = catalogue.read

    def add(**more):
        monkeypatch.setattr(catalogue, "read", lambda name: shipped(name) + b"\n" + more.get(name, "").encode())
        _forget()

    yield add
    _forget()
