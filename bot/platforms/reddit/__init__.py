"""Reddit, through praw."""
