"""What the API answers. Each reply is made from what the matching page is made from."""
