"""A customer's side of one demo booking."""

WEDNESDAY = "2027-01-06T10:00:00-05:00"
UP_TO_THE_CONFIRMATION = (
    "I need landscaping service",
    "I'm Priya Nair, 416-555-0142",
    "18 Maple Avenue, Toronto",
    "Trim the hedge along the driveway",
    "January 12",
    "the first one",
)


def assert_booked(reply):
    assert reply["endReason"] == "completed", reply
    assert "Priya Nair" in reply["response"] and "booking number" in reply["response"], reply
