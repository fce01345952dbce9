"""The bundled example: invented papers."""
