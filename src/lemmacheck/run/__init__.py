"""Running searches: worker processes with hard deadlines, the catalogue, and the cache."""
