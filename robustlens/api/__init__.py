"""What `import robustlens` offers to Python programs."""
