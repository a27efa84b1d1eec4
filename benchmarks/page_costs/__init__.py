"""What pages cost `oldmaid serve`, beside another build. benchmarks/README.md has the method."""
