"""Tables on a running server: the cache, the scheduler, presence and worker pools."""
