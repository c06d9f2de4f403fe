"""For teachers and maintainers: grade students' notebooks, and refresh the saved outputs."""
