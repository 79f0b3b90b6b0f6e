"""The lab on a site: runs that are owned, queued, played by the worker, shared and replayed."""
