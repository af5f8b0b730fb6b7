"""Running a verb by name: finding it, authorising it, executing it once and writing its receipt."""
