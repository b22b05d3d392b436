"""Where state and downloads live."""

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs

DATA = Path(__file__).parent / "data"


def cache_folder() -> Path:
    """Downloads, which all homes share."""
    return Path(os.environ.get("KG_CACHE") or platformdirs.user_cache_path("kg")).expanduser().absolute()


@dataclass(frozen=True)
class Home:
    """One user's state: a server, a lexicon, stage tables and weights of their own."""

    path: Path

    @classmethod
    def find(cls, given: "Home | str | Path | None" = None) -> "Home":
        """The given folder, else `KG_HOME`, else the platform's data folder. Nothing is created."""
        if isinstance(given, Home):
            return given
        return cls(
            Path(given or os.environ.get("KG_HOME") or platformdirs.user_data_path("kg")).expanduser().absolute()
        )

    @property
    def server(self) -> Path:
        return self.path / "neo4j"

    @property
    def stages(self) -> Path:
        return self.path / "stages"

    @property
    def unfinished(self) -> Path:
        """A file that exists from the start of a build to its end."""
        return self.stages / "unfinished"

    @property
    def lexicon(self) -> Path:
        return self.path / "lexicon"

    @property
    def weights(self) -> Path:
        return self.path / "weights"
