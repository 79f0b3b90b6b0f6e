"""The lab's pages."""

from app.web.lab.routes import router

__all__ = ["router"]
