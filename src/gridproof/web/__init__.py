"""The browser page: a guarded local server, the jobs that it hands to workers, and static files."""
