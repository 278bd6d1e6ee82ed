"""What the engines of both games share: the `Game` base class, rulings, bots and drawing."""
