"""What the operator sees: health, metrics, the owners' commands and the doctor's checks."""
