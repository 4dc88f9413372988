"""An invented community, held in memory, for `threadmirror demo`."""
