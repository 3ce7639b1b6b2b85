"""What a device keeps of its matches, and what they add up to."""
