"""Running bytes on inputs under limits. Nothing here knows what is right."""
