"""One message in, one committed reply out: the call that every channel makes."""
