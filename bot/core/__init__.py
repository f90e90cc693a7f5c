"""The machinery under every feature: the journal, the dispatcher, clocks, pacing and workers."""
