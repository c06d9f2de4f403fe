"""For maintainers: refresh the outputs that are saved in the lessons."""
