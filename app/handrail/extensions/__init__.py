"""An author's own Python: functions as tools, field types, and the file in which a project keeps them."""
