"""Everything that the environment and the command line configure."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from platformdirs import user_cache_path

from handrail.errors import SetupError


@dataclass(frozen=True)
class Settings:
    environment: Mapping[str, str] = field(default_factory=dict, repr=False)
    graphs: Path | None = None
    """None serves the demo."""
    now: datetime | None = None

    def get(self, name: str) -> str | None:
        """A variable that is set but empty, as compose files leave them, counts as unset."""
        return self.environment.get(name, "").strip() or None

    def data_file(self, name: str) -> Path:
        """A path in the data folder, which is made for its owner alone."""
        folder = Path(self.get("HANDRAIL_DATA_DIR") or ".handrail").expanduser()
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise SetupError(
                f"Cannot make the data folder {folder}: {error.strerror}. Set HANDRAIL_DATA_DIR."
            ) from None
        return folder / name

    @property
    def cache_dir(self) -> Path:
        return Path(self.get("HANDRAIL_CACHE_DIR") or user_cache_path("handrail")).expanduser()

    @property
    def database_url(self) -> str | None:
        return self.get("DATABASE_URL")
