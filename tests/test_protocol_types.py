from scripts import protocol_types


def test_the_javascript_types_are_current():
    assert protocol_types.TARGET.read_text() == protocol_types.declarations(), "Run python -m scripts.protocol_types"
