async def test_hours_are_read_as_people_type_them(telegram):
    [ann] = telegram.group("Ann")
    for typed, read in [
        ("9am-5pm New York", "09:00–17:00 (New York)"),
        ("from 6 to 11 p.m.", "18:00–23:00"),
        ("10-2am", "22:00–02:00"),
        ("с 18 до 23 Moscow", "18:00–23:00 (Moscow)"),
        ("von 8:30 bis 20 Uhr Amsterdam", "08:30–20:00 (Amsterdam)"),
        ("17-től 22-ig", "17:00–22:00"),
        ("выкл", "at any time"),
    ]:
        assert read in (await ann.says(f"/hours {typed}")).text
