"""Which files a result can become, and the writer of each."""
