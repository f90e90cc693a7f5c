import io
from random import Random

from PIL import Image

from bot.pictures import canvas
from wordlists.language import capitals
from wordlists.languages import LANGUAGES


def test_the_main_font_has_every_alphabet_that_is_played():
    letters = "".join(language.alphabet for language in LANGUAGES.values())
    assert not canvas.undrawable(letters + capitals(letters))
    assert canvas.face_for(letters + capitals(letters), bold=True) == canvas.BOLD
    assert canvas.face_for("Արամ", bold=True) == canvas.FALLBACK


def test_a_png_keeps_every_pixel():
    image = Image.frombytes("RGB", (7, 37), Random(0).randbytes(7 * 37 * 3))
    Image.open(io.BytesIO(canvas.png(image))).verify()
    assert Image.open(io.BytesIO(canvas.png(image))).tobytes() == image.tobytes()


def test_fitted_text_keeps_to_its_width():
    image = Image.new("L", (600, 60))
    canvas.fitted_text(image, (0, 30), "Wolfeschlegelstein 🎉 " * 9, 40, "white", width=300)
    assert 250 < image.getbbox()[2] <= 300
