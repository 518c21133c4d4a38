"""A traced search in words and rows, for the stepper and for `inarow trace`."""
