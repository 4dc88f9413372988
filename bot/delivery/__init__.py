"""Gets each request answered once, across crashes and retries."""
