"""What magic looks like: the areas that it leaves on the field, and the things that fly about as it is cast."""
