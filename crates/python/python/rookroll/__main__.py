"""`python -m rookroll` is the command `rookroll`."""

from _rookroll_program import main

if __name__ == "__main__":
    main()
