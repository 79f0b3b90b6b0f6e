"""Settings from the environment, and the limits on what users send."""

import re
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

MAX_BODY_BYTES = 64 * 1024
MAX_IMPORT_BYTES = 32 * 1024 * 1024
MAX_IMPORT_RECORDS = 3_000_000
MAX_DATA_FILE_BYTES = 1024 * 1024
MAX_SCENARIO_BYTES = 256 * 1024
MAX_SCENARIO_VALUES = 20_000
MAX_PICTURE_BYTES = 20 * 1024 * 1024
MAX_PICTURE_PIXELS = 52_000_000
MAX_HOUSE_RULE_BYTES = 16 * 1024
# In one game, or one of a club's sets.
MAX_GAME_HOUSE_RULES = 20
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
MAX_GAME_NAME = 120
MAX_PLAYED_BACK = 60
GAMES_A_PAGE = 20
MAX_MESSAGE = 500
MAX_MESSAGES = 2_000
MAX_MARKERS = 500
MAX_DEVICES = 10
MAX_CAMPAIGNS = 50
MAX_FACTIONS = 16
MAX_TERRITORIES = 40
MAX_CAMPAIGN_TABLES = 60
MAX_LEDGER_ENTRIES = 10_000
MAX_DEADLINE_HOURS = 30 * 24
MAX_HOLIDAY_DAYS = 30
MAX_HOLIDAYS = 30
MAX_HOLIDAY_NOTICE_DAYS = 365
ABSENT_AFTER_DAYS = 7
MAX_CHANNELS = 5
MAX_EMAIL_ADDRESS = 254
MAX_TESTS_AN_HOUR = 10
MAX_CONFIRMATIONS_A_DAY = 3
NOTICES_KEPT_DAYS = 30
MIN_PASSWORD = 10
MAX_PASSWORD = 200
MAX_SIGN_INS = 30
SIGN_IN_IDLE_DAYS = 90
MAILED_RESET_HOURS = 1
PRINTED_RESET_HOURS = 24
SIGN_UP_LINK_DAYS = 7
OPERATOR_PAGE = 50
# Each is so many tries in so many minutes.
GUESSES_AT_AN_EMAIL_FROM_A_CLIENT = 5, 15
GUESSES_FROM_A_CLIENT = 30, 15
GUESSES_AT_AN_EMAIL = 20, 60
SIGN_UPS_FROM_A_CLIENT = 20, 60
RESETS_FROM_A_CLIENT = 10, 60
RESETS_OF_AN_EMAIL = 3, 60
LAB_USES_FROM_A_CLIENT = 120, 60
KNOWN_CLIENT_DAYS = 90
MAX_CLUBS = 20
MAX_CLUB_NAME = 60
MAX_CLUB_MEMBERS = 200
MAX_INVITATIONS = 20
MAX_INVITATION_DAYS = 90
MAX_RULE_SETS = 40
# Each way.
USUAL_LAB_GAMES = 200
MAX_LAB_GAMES = 1_000
MAX_LAB_MINUTES = 15
MAX_LAB_RUNS_AT_ONCE = 2
MAX_LAB_RUNS_KEPT = 50
MAX_SITE_LAB_RUNS_AT_ONCE = 10
MAX_SITE_LAB_RUNS_KEPT = 1_000
MAX_LAB_REPLAYS = 30
MAX_LAB_REPLAY_MINUTES = 5
LAB_RUNS_KEPT_DAYS = 90
USUAL_SHELF_MB = 2_000
EMAIL_ADDRESS = r"[A-Za-z0-9_+'=&#$*/^~-]+(\.[A-Za-z0-9_+'=&#$*/^~-]+)*@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)+"
Service = Literal["email", "discord", "slack"]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, populate_by_name=True, hide_input_in_errors=True)

    database_url: str | None = None
    public_url: str | None = None
    data_dir: Path = Field(default_factory=lambda: user_data_path("sandtable"), validation_alias="SANDTABLE_DATA_DIR")
    shelf_mb: int = Field(default=USUAL_SHELF_MB, ge=0, validation_alias="SANDTABLE_SHELF_MB")
    # For each of these six, 0 is no limit.
    body_kb: int = Field(default=MAX_BODY_BYTES // 1024, ge=0, validation_alias="SANDTABLE_BODY_KB")
    import_mb: int = Field(default=MAX_IMPORT_BYTES // 1024**2, ge=0, validation_alias="SANDTABLE_IMPORT_MB")
    streams: int = Field(default=4_000, ge=0, validation_alias="SANDTABLE_STREAMS")
    client_streams: int = Field(default=300, ge=0, validation_alias="SANDTABLE_CLIENT_STREAMS")
    games_an_hour: int = Field(default=1_000, ge=0, validation_alias="SANDTABLE_GAMES_AN_HOUR")
    imports_an_hour: int = Field(default=200, ge=0, validation_alias="SANDTABLE_IMPORTS_AN_HOUR")
    trusted_proxies: Annotated[tuple[str, ...], NoDecode] = Field(
        default=("127.0.0.1", "::1"), validation_alias="SANDTABLE_TRUSTED_PROXIES"
    )
    hsts_days: int = Field(default=180, ge=0, validation_alias="SANDTABLE_HSTS_DAYS")
    log_format: Literal["json", "plain"] = Field(default="json", validation_alias="SANDTABLE_LOG_FORMAT")
    log_level: Literal["info", "warning", "error"] = Field(default="info", validation_alias="SANDTABLE_LOG_LEVEL")
    lab_jobs: int | None = Field(default=None, ge=1, le=256, validation_alias="SANDTABLE_LAB_JOBS")
    notice_services: Annotated[tuple[Service, ...], NoDecode] = Field(
        default=("email",), validation_alias="SANDTABLE_NOTICE_SERVICES"
    )
    notice_delay: int = Field(default=120, ge=0, le=86_400, validation_alias="SANDTABLE_NOTICE_DELAY")
    mail_from: str = Field(default="", validation_alias="SANDTABLE_MAIL_FROM")
    smtp_host: str = Field(default="", validation_alias="SANDTABLE_SMTP_HOST")
    smtp_port: int | None = Field(default=None, ge=1, le=65_535, validation_alias="SANDTABLE_SMTP_PORT")
    smtp_security: Literal["starttls", "ssl", "none"] = Field(
        default="starttls", validation_alias="SANDTABLE_SMTP_SECURITY"
    )
    smtp_user: str = Field(default="", validation_alias="SANDTABLE_SMTP_USER")
    smtp_password: SecretStr = Field(default=SecretStr(""), validation_alias="SANDTABLE_SMTP_PASSWORD")
    discord_url: str = Field(default="https://discord.com/api/webhooks", validation_alias="SANDTABLE_DISCORD_URL")
    slack_url: str = Field(default="https://hooks.slack.com/services", validation_alias="SANDTABLE_SLACK_URL")

    @field_validator("notice_services", "trusted_proxies", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        return [name for name in value.lower().replace(",", " ").split() if name != "none"]

    @field_validator("trusted_proxies")
    @classmethod
    def _are_networks(cls, value: tuple[str, ...]) -> tuple[str, ...]:
        try:
            return tuple(str(ip_network(each, strict=False)) for each in value)
        except ValueError:
            raise ValueError("give addresses or networks, such as 10.0.0.5, 172.16.0.0/12; or none") from None

    @field_validator("mail_from")
    @classmethod
    def _is_a_sender(cls, value: str, info: ValidationInfo) -> str:
        if value and not re.fullmatch(EMAIL_ADDRESS, value):
            raise ValueError("give the address that mail comes from, such as sandtable@example.org")
        return value

    @field_validator("smtp_host")
    @classmethod
    def _has_a_sender(cls, value: str, info: ValidationInfo) -> str:
        if value and info.data.get("mail_from") == "":
            raise ValueError("also set SANDTABLE_MAIL_FROM to the address that mail comes from")
        return value

    @field_validator("discord_url", "slack_url")
    @classmethod
    def _is_a_base(cls, value: str) -> str:
        if not re.fullmatch(r"https?://[^/?#\s]+[^?#\s]*", value):
            raise ValueError("give the part of a webhook's address that comes before its ids")
        return value.rstrip("/")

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
