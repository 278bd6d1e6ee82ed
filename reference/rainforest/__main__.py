"""`python -m rainforest` is the `rainforest` command."""

from rainforest._cli import main

if __name__ == "__main__":
    main()
