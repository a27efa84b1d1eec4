"""Reading a tournament, and every change to one."""
