"""Pictures and text forms. All of it works on plain data, and none of it imports the tree."""
