#!/usr/bin/env python
"""The `oldmaid` command, under the name that Django engineers look for."""

from config.cli import main

if __name__ == "__main__":
    main()
