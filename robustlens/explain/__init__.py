"""Why a sample is flagged, and how far a result can be trusted."""
