"""Each plot described once, as plain data, for the window and for exported figures alike."""
