"""From a class's responses to marks, feedback and gradebooks."""
