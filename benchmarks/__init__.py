import os

# A developer's settings file would point a benchmark at a real database.
os.environ["OLDMAID_ENV_FILE"] = os.devnull
