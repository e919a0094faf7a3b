"""Which columns identify someone: their name says so, and their values agree."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import lru_cache

from ...cells.numbers import read_cell


class Identifier(Enum):
    """What a column's name says that it holds."""

    PERSON = auto()  # Someone's name or number: `surname`, `MRN`, `id_customer`.
    CONTACT = auto()  # A way to reach or trace someone: `home_phone`, `date of birth`.
    ROLE = auto()  # A word for a person, which may head anything: `subject`, `customer`.
    OTHER_ID = auto()  # The code of some thing: `visit_id`.
    OTHER_NAME = auto()  # The name of some thing or someone: `drug_name`, `surgeon_name`.


def _word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Each list is in English, Spanish, French and German, without accents.
_ROLES = _word_set("""
    accession animal applicant client cust customer donor employee individual member participant passenger pat patient
    person pid pt pupil resident respondent student subj subject user volunteer   alumno cliente empleado estudiante
    paciente participante persona sujeto usuario   eleve employe etudiant personne repondant sujet utilisateur
    benutzer bewohner kunde kunden mitarbeiter patienten personen proband schuler teilnehmer
""")
_IDS = _word_set("id uid uuid guid identifier   identificador   identifiant   kennung")
_NAMES = _word_set("name   nombre   nom   namen")
_PERSONAL = _word_set("""
    mrn ssn passport iban surname forename nickname initials   dni nif curp pasaporte apellido apellidos   nir passeport
    prenom   svnr vorname nachname familienname
""")
_CONTACTS = _word_set("""
    address cell cellphone dob email fax mail mobile phone tel telephone birthday   correo celular direccion domicilio
    movil telefono   adresse courriel portable   anschrift geburtstag handy telefon
""")
_BIRTH = _word_set("birth born   nacimiento   naissance   geburts")
_DATE = _word_set("date   fecha   datum")
_NUMBERS = _word_set("code no nr num number ref   codigo numero   nummer")
_RECORDS = _word_set("""
    account case chart hospital insurance medical national nhs record security social specimen   expediente historia
    clinica seguridad   dossier securite sociale   akten fall sozialversicherungs versicherten
""")
_FILLERS = _word_set("""
    contact e family first full given home last maiden middle of s street the work your   completo de del electronico
    la   complet du famille   der des
""")
_THINGS = _word_set("""
    batch brand center centre city clinic company country county drug error fault gene hospital icd lot machine model
    product region school site species state store team ward   centro ciudad lote pais producto   erreur pays produit
    ville   fehler land produkt stadt standort
""")
_SORTS = _word_set("""
    arm category class condition course diagnosis dose grade group level month period phase plan quarter stage status
    strain treatment type variant version week year   grupo semana tipo tratamiento   groupe semaine traitement
    behandlung gruppe typ woche
""")
_AMOUNTS = _word_set("""
    amount assets budget bytes cap cost debt exports gdp gni gnp gross imports income pop population price profit
    revenue sales turnover volume   importe ingresos pib poblacion ventas   montant recettes ventes   betrag bevolkerung
    bip umsatz
""")
_HEAD_NOUNS = _IDS | _NAMES | _CONTACTS | _DATE | _NUMBERS
_KNOWN = _HEAD_NOUNS | _ROLES | _PERSONAL | _BIRTH | _RECORDS | _FILLERS

_WORD = re.compile(r"[A-Z]{2,}(?![a-z])|[A-Z]?[a-z]+|[A-Z]")
_PERSONAL_NAME = re.compile(r"[^\W\d_][\w.'’-]*(?:,? [\w.'’-]+){1,3}")
_YES_OR_NO = _word_set("yes no y n true false 0 1 none si oui non ja nein")
_MOST_LABELS = 10  # A column with no more values than this, each in several rows, holds groups and not individuals.


@lru_cache(maxsize=2**15)
def classify_name(name: str) -> Identifier | None:
    """Say what sort of identifier a column's name suggests, whatever the order of its words."""
    words = split_name(name)
    found = set(words)
    if found.isdisjoint(_KNOWN):
        return None
    if found & _NAMES and (found & _THINGS or "code" in found):
        return None
    if found <= _KNOWN:
        is_numbered = found & _NUMBERS and found & (_ROLES | _RECORDS)
        if found & _CONTACTS or (found & _BIRTH and found & _DATE) or found <= _BIRTH:
            return Identifier.CONTACT
        if found & (_IDS | _NAMES | _PERSONAL) or is_numbered or found >= {"social", "security"}:
            return Identifier.PERSON
        return Identifier.ROLE if found <= _ROLES or found == {"case"} else None
    if found & _PERSONAL or {words[0], words[-1]} & _IDS:
        return Identifier.OTHER_ID
    return Identifier.OTHER_NAME if found & _NAMES else None


def names_a_thing(name: str) -> bool:
    """Say whether a column's name says that its values are places, products or other things that are not people."""
    return not _THINGS.isdisjoint(split_name(name))


def names_a_sort(name: str) -> bool:
    """Say whether a column's name says that its values sort the cases, as `treatment` and `week` do."""
    return not _SORTS.isdisjoint(split_name(name))


def names_an_amount(name: str) -> bool:
    """Say whether a column's name says that it holds amounts, which may be as long as a phone number."""
    words = set(split_name(name))
    return bool(words & _AMOUNTS) and words.isdisjoint(_HEAD_NOUNS)


def values_agree(identifier: Identifier, values: Sequence[str], rows: int) -> bool:
    """Say whether a column's distinct values look like the identifier that its name suggests. `rows` fill it."""
    is_yes_or_no = len(values) <= 2 and {value.lower() for value in values} <= _YES_OR_NO and rows > 2
    if not values or is_yes_or_no:
        return False
    examples = values[:: len(values) // 200 + 1]
    if _holds_for_most(_is_measurement, examples):
        return False
    singles_out = len(values) > min(_MOST_LABELS, rows / 2)
    match identifier:
        case Identifier.PERSON:
            return True
        case Identifier.CONTACT:
            return _holds_for_most(_is_contact, examples)
        case Identifier.ROLE:
            return (singles_out and _holds_for_most(_is_code, examples)) or _holds_for_most(is_name, examples)
        case Identifier.OTHER_ID:
            return singles_out
        case Identifier.OTHER_NAME:
            return _holds_for_most(is_name, examples)


def remove_accents(text: str) -> str:
    """Return the text with its letters unaccented, as `e` for `é`."""
    return "".join(letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))


def split_name(name: str) -> list[str]:
    """Split a column's name into words without case or accents. `PatientID` and `patientid` both give two."""
    words = []
    for word in map(str.lower, _WORD.findall(remove_accents(name))):
        words += _split_compound(word)
    return words


def _split_compound(word: str) -> list[str]:
    """Split a word that joins two known ones, as `firstname` and `geburtsdatum` do."""
    if word not in _KNOWN:
        for cut in range(2, len(word) - 1):
            if word[:cut] in _KNOWN and word[cut:] in _HEAD_NOUNS:
                return [word[:cut], word[cut:]]
    return [word]


def _holds_for_most(test: Callable[[str], bool], values: Sequence[str]) -> bool:
    """Say whether more than half of the values pass the test."""
    return 2 * sum(map(test, values)) > len(values)


def _is_measurement(value: str) -> bool:
    """Say whether a value is a number with a fraction, which no identifier is."""
    number = read_cell(value)
    return number is not None and not number.is_integer()


def _is_code(value: str) -> bool:
    """Say whether a value has a digit and at most two words, as `P003` has."""
    return any(map(str.isdigit, value)) and len(value.split()) <= 2


def _is_contact(value: str) -> bool:
    """Say whether a value could be a phone number, an address or a date. Each has a digit or `@`, and some length."""
    return len(value) >= 5 and len(value.split()) <= 12 and ("@" in value or any(map(str.isdigit, value)))


def is_name(value: str) -> bool:
    """Say whether a value is two to four words, of which the first and the last are capitalised."""
    return bool(_PERSONAL_NAME.fullmatch(value)) and value[0].isupper() and value.split()[-1][0].isupper()
