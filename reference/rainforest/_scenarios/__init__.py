"""What a game uses to describe the games with which an engine is tested."""
