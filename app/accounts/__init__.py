"""People who sign in, and the operator who runs the site."""
