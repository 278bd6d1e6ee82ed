"""What both games stand on: errors, strict reading, and the face that a game shows."""
