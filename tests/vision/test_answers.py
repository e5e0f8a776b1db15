"""From a model's words to a pixel, or to an error."""

import base64
import io
import json

import pytest
from PIL import Image

from surehand.contracts.errors import SurehandError
from surehand.planner.vision.answers import pixel_in
from surehand.planner.vision.pictures import Picture, Size, prepared, size_to_send

SCREEN = Picture("", Size(1920, 1080), size_to_send(Size(1920, 1080)))


def points(*pairs):
    return json.dumps({"points": [{"x": x, "y": y} for x, y in pairs]})


@pytest.mark.parametrize(
    ("space", "answer", "pixel"),
    [
        ("thousandths", points((500, 500)), (960, 540)),
        ("thousandths", points((1000, 1000)), (1919, 1079)),
        ("pixels", points((644, 364)), (960, 540)),
        ("fractions", points((0.25, 1)), (480, 1079)),
        ("thousandths", f"<think>{points((9, 9))}?</think>\n```JSON\n{points((500, 500))}\n```", (960, 540)),
        ("thousandths", f"<thinking>{points((9, 9))}?</thinking>{points((500, 500))}", (960, 540)),
    ],
)
def test_each_coordinate_space_gives_the_captures_pixel(space, answer, pixel):
    assert SCREEN.sent == (1288, 728)
    assert pixel_in(answer, space, SCREEN, "the gear") == pixel


@pytest.mark.parametrize(
    ("space", "answer", "code"),
    [
        ("pixels", points(), "VISION_NOT_FOUND"),
        ("fractions", points((0, 0)), "VISION_NOT_FOUND"),
        ("pixels", points((10, 10), (90, 10)), "VISION_AMBIGUOUS"),
        ("pixels", points((1500, 300)), "VISION_OUT_OF_RANGE"),
        ("pixels", points((-1, 300)), "VISION_OUT_OF_RANGE"),
        ("thousandths", points((500, 1001)), "VISION_OUT_OF_RANGE"),
        ("thousandths", points((0.5, 0.5)), "VISION_OUT_OF_RANGE"),
        ("fractions", points((500, 500)), "VISION_OUT_OF_RANGE"),
        ("pixels", points((float("nan"), 5)), "VISION_ANSWER_UNUSABLE"),
        ("pixels", points((True, 5)), "VISION_ANSWER_UNUSABLE"),
        ("pixels", '{"points": [{"x": 5}]}', "VISION_ANSWER_UNUSABLE"),
        ("pixels", f"Not there, but perhaps {points((50, 50))}", "VISION_ANSWER_UNUSABLE"),
        ("pixels", points((50, 50)) + points((90, 50)), "VISION_ANSWER_UNUSABLE"),
        ("pixels", "", "VISION_ANSWER_UNUSABLE"),
    ],
)
def test_a_doubtful_answer_is_no_point(space, answer, code):
    with pytest.raises(SurehandError) as raised:
        pixel_in(answer, space, SCREEN, "the gear")
    assert raised.value.code == code


def encoded(size, kind="PNG", mode="RGB"):
    file = io.BytesIO()
    Image.new(mode, size).save(file, kind)
    return file.getvalue()


@pytest.mark.parametrize(("size", "sent"), [((3, 2), (28, 28)), ((520, 380), (532, 392)), ((1200, 1200), (756, 756))])
def test_the_size_that_is_stated_is_the_size_that_is_sent(size, sent):
    picture = prepared(encoded(size, "JPEG"))
    assert Image.open(io.BytesIO(base64.b64decode(picture.data_url.partition(",")[2]))).size == picture.sent == sent
    assert picture.original == size


@pytest.mark.parametrize(
    "content",
    [b"", b"plain text", encoded((90, 90))[:60], encoded((9, 9), "GIF"), encoded((9000, 8000), mode="1")],
    ids=["empty", "text", "cut", "gif", "huge"],
)
def test_what_is_no_usable_picture_is_refused(content):
    with pytest.raises(SurehandError, match="not a PNG"):
        prepared(content)
