"""The places for which no country is shown, because any flag would take a side."""

from wordlists.build.places.geonames import Town

DISPUTED_TERRITORIES = frozenset({"EH", "FK", "PS", "TW", "XK"})

# Whole regions, by their GeoNames codes. Front lines move, so none is drawn inside a region.
_REGIONS = {
    # Donetsk, Kherson, Crimea, Luhansk, Sevastopol and Zaporizhzhia.
    "UA": {"05", "08", "11", "14", "20", "26"},
    # Abkhazia.
    "GE": {"02"},
    # Transnistria and Bender.
    "MD": {"58", "62"},
    # Kyrenia.
    "CY": {"02"},
    # Karabakh and the districts around it.
    "AZ": {"03", "14", "18", "26", "28", "43", "55", "56", "64", "65", "69"},
    # Jammu and Kashmir, Arunachal Pradesh and Ladakh.
    "IN": {"12", "30", "41"},
    # Azad Kashmir and Gilgit-Baltistan.
    "PK": {"06", "07"},
    # Towns that GeoNames puts in no district of Israel, or in the West Bank.
    "IL": {"", "00", "WE"},
    # Quneitra.
    "SY": {"03"},
}

# Areas that are no region in GeoNames: country, south, north, west and east.
_AREAS = {
    "South Ossetia": ("GE", 42.17, 42.65, 43.62, 44.4),
    "Akhalgori": ("GE", 42.08, 42.4, 44.4, 44.56),
    "Northern Cyprus": ("CY", 35.18, 35.8, 32.7, 34.7),
    "Famagusta": ("CY", 35.09, 35.18, 33.48, 34.0),
    "Lefka": ("CY", 35.1, 35.18, 32.72, 32.9),
    "Karabakh": ("AZ", 39.4, 40.25, 46.3, 46.9),
    "Jerusalem": ("IL", 31.7, 31.9, 35.16, 35.4),
    "Golan": ("IL", 32.7, 33.4, 35.66, 36.0),
    "Western Sahara": ("MA", 20.0, 27.67, -18.0, -8.0),
    "Southern Kurils": ("RU", 43.3, 45.6, 145.3, 149.0),
    "Somaliland": ("SO", 8.0, 11.6, 42.5, 48.9),
    "Halaib": ("EG", 21.9, 23.2, 34.0, 37.0),
}


def is_disputed(town: Town) -> bool:
    return (
        town.country in DISPUTED_TERRITORIES
        or town.region in _REGIONS.get(town.country, ())
        or any(
            town.country == country
            and south <= town.latitude <= north
            and west <= town.longitude <= east
            for country, south, north, west, east in _AREAS.values()
        )
    )
