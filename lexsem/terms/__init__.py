"""Terms: words, multiword expressions, acronyms and names. Finding, ranking and locating them."""
