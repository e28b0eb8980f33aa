import argparse

import pytest

from deck_samples import toml_card, write
from voice_host import paths
from voice_host.cli import cards


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICE_HOST_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def small_box(tmp_path, monkeypatch):
    """Three built-in cards in place of hundreds."""
    root = tmp_path / "shipped"
    write(root, "family/places.toml", 'title = "Family"\n' + toml_card("Paris"))
    write(root, "family/things.toml", toml_card("Umbrella", "thing"))
    write(root, "kids/all.toml", toml_card("Santa", "person"))
    monkeypatch.setattr(paths, "shipped", lambda _: root)


@pytest.fixture
def run_cards(capsys):
    def run(*words):
        parser = argparse.ArgumentParser()
        cards.add_commands(parser)
        status = cards.run(parser.parse_args([str(word) for word in words]))
        return status, capsys.readouterr().out

    return run
