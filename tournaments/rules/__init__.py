"""Who sits with whom, who scores what, and who goes on. Nothing here does any I/O."""
