"""The battlefield on screen: the camera, the ground, and all that stands on it."""
