"""What a fit leaves behind, as plain frozen data."""
