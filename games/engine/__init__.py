"""The rules of Old Maid: frozen values in, a new value or a refusal out. No I/O and no clock."""
