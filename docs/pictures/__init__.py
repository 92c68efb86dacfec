"""The pictures of the manual, and what makes them."""
