"""The `threadmirror` command."""
