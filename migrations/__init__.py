"""Alembic revisions. The caller hands over the connection and the metadata."""
