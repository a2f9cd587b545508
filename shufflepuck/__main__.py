"""`python -m shufflepuck` is the `shufflepuck` command."""

from shufflepuck.cli import main

if __name__ == "__main__":
    main(prog_name="shufflepuck")
