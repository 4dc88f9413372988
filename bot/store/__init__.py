"""The database: ids, states and times. No message text ever goes in."""
