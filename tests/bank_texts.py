"""Generated sentences about two kinds of bank, and a rare third."""

import random

THEMES = {
    "river": "otters reeds mud stream willow herons flood canoe fishing meadow ducks water",
    "money": "loan mortgage cashier savings credit deposit cheque shares investors debt cash fees",
    "tilt": "pilot aircraft wings altitude cockpit runway rudder jet glider flight airspeed flaps",
}
GLOSSARY = [
    {"word": "bank", "sense": "river", "definition": "the land beside a river or stream"},
    {"word": "bank", "sense": "money", "definition": "a firm that lends money and keeps savings"},
]


def sentences(word="bank", **counts):
    """Each sentence with its sense, the senses in order."""
    rng, made = random.Random(0), {}
    for sense, count in (counts or {"river": 30, "money": 30}).items():
        for _ in range(count):
            near = rng.sample(THEMES[sense].split(), 8)
            made[f"The {' '.join(near[:4])} {word} {' '.join(near[4:])}."] = sense
    return made


def sense_of(text):
    return max(THEMES, key=lambda sense: sum(word in text for word in THEMES[sense].split()))
