"""Settings from the environment, and the limits on what users send."""

from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

MAX_BODY_BYTES = 64 * 1024
MAX_IMPORT_BYTES = 32 * 1024 * 1024
MAX_IMPORT_RECORDS = 3_000_000
MAX_DATA_FILE_BYTES = 1024 * 1024
MAX_SCENARIO_BYTES = 256 * 1024
MAX_SCENARIO_VALUES = 20_000
MAX_PICTURE_BYTES = 20 * 1024 * 1024
MAX_PICTURE_PIXELS = 52_000_000
MAX_FORCE_BYTES = 512 * 1024
MAX_SHEET_BYTES = 2 * 1024 * 1024
MAX_SHEETS = 40
MAX_SHEET_ROWS = 5_000
MAX_SHEET_COLUMNS = 200
MAX_SHEET_CELLS = 50_000
MAX_WORKBOOK_BYTES = 16 * 1024 * 1024
MAX_WORKBOOK_NESTING = 40
MAX_WORKBOOK_TAGS = 600_000
MAX_LOG_ENTRIES = 50_000
MAX_REPORT_MAPS = 60
MAX_REPORT_PICTURE_BYTES = 1024 * 1024
MAX_NAME = 40
MAX_MESSAGE = 500
MAX_MESSAGES = 2_000
MAX_MARKERS = 500
MAX_DEVICES = 10
MAX_DEADLINE_HOURS = 30 * 24
MAX_HOLIDAY_DAYS = 30
USUAL_SHELF_MB = 2_000


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, populate_by_name=True)

    database_url: str | None = None
    public_url: str | None = None
    data_dir: Path = Field(default_factory=lambda: user_data_path("sandtable"), validation_alias="SANDTABLE_DATA_DIR")
    shelf_mb: int = Field(default=USUAL_SHELF_MB, ge=0, validation_alias="SANDTABLE_SHELF_MB")

    @field_validator("public_url")
    @classmethod
    def _is_an_origin(cls, value: str | None) -> str | None:
        if value is None:
            return None
        parts = urlsplit(value)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/") or parts.query:
            raise ValueError("give a scheme and a host with no path, such as https://games.example.org")
        return f"{parts.scheme}://{parts.netloc.lower()}"

    @property
    def database(self) -> str:
        return self.database_url or f"sqlite:///{self.data_dir / 'sandtable.db'}"
