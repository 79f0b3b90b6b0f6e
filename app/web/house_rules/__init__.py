"""Writing house rules, and reading those of a game."""

from app.web.house_rules.routes import router

__all__ = ["router"]
