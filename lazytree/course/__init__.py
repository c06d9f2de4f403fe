"""The teacher's command, `lazytree-course`: hand out the lessons, and mark what comes back."""
