"""The controls and the text beside the plots."""
