"""What a group's admins control: its settings, its hours, and who may play."""
