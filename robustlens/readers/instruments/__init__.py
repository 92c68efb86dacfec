"""The files that spectrometers write. Each module reads one kind, and checks it against its header."""
