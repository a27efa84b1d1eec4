"""The parts that `oldmaid serve` runs together, and `web`, `worker` and `beat` run apart."""
