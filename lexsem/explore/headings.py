"""The built-in relations in words."""

# Of a noun's sketch, and of a collocate's. A sketch lists its relations in this order.
_HEADINGS = {
    "modifier": ("modifiers of {}", "nouns modified by {}"),
    "modifies": ("nouns modified by {}", "nouns that modify {}"),
    "object_of": ("verbs with {} as object", "objects of {}"),
    "subject_of": ("verbs with {} as subject", "subjects of {}"),
    "coordination": ("{} and/or …", "… and/or {}"),
    "of": ("{} of …", "… of {}"),
    "has": ("… of {}, {}'s …", "{} of …, …'s {}"),
    "preposition": ("prepositions before {}", "nouns after the preposition {}"),
    "attached_to": ("… in/with/for {}", "{} in/with/for …"),
    "complement": ("{} to/in/for …", "… to/in/for {}"),
    "is_a": ("{} is a …", "… is a {}"),
    "apposition": ("{}, a …", "…, a {}"),
    "such_as": ("{} such as …", "… such as {}"),
    "and_other": ("{} and other …", "… and other {}"),
    "called": ("… called {}", "{} called …"),
    "left": ("other words just before {}", "nouns just after {}"),
    "right": ("other words just after {}", "nouns just before {}"),
}


def headings(relations: list[str], word: str, as_collocate: bool) -> dict[str, str]:
    """The user's own relations come first, under their names."""
    found = {name: name.replace("_", " ") for name in relations if name not in _HEADINGS}
    for name, texts in _HEADINGS.items():
        if name in relations:
            found[name] = texts[as_collocate].replace("{}", word)
    return found
