"""What earlier releases offered and nothing replaces. Only the tables of aliases lead here."""
