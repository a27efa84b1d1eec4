"""`oldmaid load`: plays many tables at once, through the public interface alone."""
