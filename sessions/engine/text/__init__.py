"""Reading text as people type it, and wording text for them."""
