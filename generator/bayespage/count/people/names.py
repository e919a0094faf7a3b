"""Whether a column's values are people's names, whatever its header says.

`Rosa Novak` and `New York` have the same shape, so a list of common given names tells them apart. It need not be
complete, since a third of a column's values is enough. Names that are also words or places are not on it.
"""

import re
from collections.abc import Collection

from .identifiers import is_name, remove_accents

_TITLES = frozenset(["mr", "mrs", "ms", "miss", "dr", "prof", "sr", "sra", "srta", "mme", "mlle", "herr", "frau"])
_PLACE_WORDS = frozenset(["san", "santa", "sao", "st", "saint", "fort", "port", "lake", "mount", "prince"])
_GIVEN_NAMES_TEXT = """
    aaron abdul abigail adam adrian agnes ahmad ahmed aisha alan albert alberto alejandra alejandro alex alexander
    alexandre alfred ali alice alicia amanda amelia amina amir amit amy ana andre andrea andreas andres andrew angela
    anita anja ann anna anne anthony antoine antonio arjun arthur ashley barbara beatriz ben benjamin bernard bernd
    betty birgit bob brandon brenda brian brigitte bruno camila camille carl carla carlos carmen carol caroline
    catherine cecile charles chloe chris christian christina christine christophe christopher claire clara claude
    claudia cristina cynthia daniel daniela dave david deborah denise dennis diana diane diego dieter dmitri dolores
    donald donna dorothy douglas eduardo edward elena elisabeth elizabeth ella ellen emilie emily emma enrique eric
    erik erika ethan eva eve fatima felix fernando fiona francisco francois francoise frank franz fred gabriel gabriela
    gary george gerard giovanni giulia giuseppe gloria grace gregory greta guillaume hana hannah hans harold harry
    hassan heather heike helen helene helga henri henry hiroshi hugo ian ibrahim igor ines ingrid irene isabel isabella
    isabelle ivan jack jacob jacqueline jacques james jan jane janet jason javier jean jeffrey jennifer jeremy jessica
    jesus jim joan joanna joao joe johann john jonas jonathan jorge jose josef joseph joshua joyce juan judith julia
    julian julie julien jurgen justin karen karin karl kate katharina katherine kathleen katja keith kenji kenneth
    kevin kimberly klaus kwame larry lars laura lauren laurent lea leila lena leo liam linda lisa louis louise luca
    lucas lucia lucy luis lukas manuel marc marco margaret maria marie mario marion mark marta martha martin martina
    mary mateo matthew matthias megan mehmet mei melissa mia michael michel michelle miguel mike mohamed mohammed
    monika monique muhammad nadia nancy natalia natalie nathalie nathan nicholas nicolas nicole nils nina noah nora
    olga oliver olivia olivier omar oscar pablo pamela paolo pascal patricia patrick paul paula pavel pedro peter petra
    philip philippe pierre pilar priya rachel rafael rahul raj ramon raul raymond rebecca ricardo richard rita robert
    roberto roger ronald rosa ruth ryan sabine sam samantha samuel sandra sara sarah scott sean sebastian sergei sergio
    sharon shirley silvia simon sofia sophia sophie stefan stephanie stephen steve steven susan susanne sven sylvie
    tanja tara teresa thierry thomas tim timothy tom tomas tyler ursula uwe valerie vanessa veronica victor vincent
    walter wei werner william wolfgang yuki yusuf yves zainab zoe
"""
_GIVEN_NAMES = frozenset(_GIVEN_NAMES_TEXT.split())
_WORD = re.compile(r"[^\W\d_]+")


def are_personal_names(values: Collection[str]) -> bool:
    """Say whether at least two of a column's distinct values, and a third of them, are clearly someone's name."""
    return sum(map(_is_personal_name, values)) >= max(2, len(values) / 3)


def _is_personal_name(value: str) -> bool:
    """Say whether a value is a given name, or a full name that has a given name or a title at either end."""
    plain = remove_accents(value)
    words = _WORD.findall(plain.lower())
    if len(words) < 2:
        return plain.lower() in _GIVEN_NAMES
    if words[0] in _PLACE_WORDS or not is_name(plain.title()):
        return False
    is_surname_first = len(words) == 2 or "," in value
    return words[0] in _TITLES or words[0] in _GIVEN_NAMES or (is_surname_first and words[-1] in _GIVEN_NAMES)
