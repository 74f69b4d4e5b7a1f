import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridproof import InputError, combinations

METHODS = ["recursive", "cpsat", "brute"]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("total", "size", "options", "expected"),
    [
        (15, 2, {"exclude": [8]}, [[6, 9]]),
        (4, 2, {}, [[1, 3]]),
        (10, 4, {"exclude": [1, 9]}, []),
        (20, 3, {}, [[3, 8, 9], [4, 7, 9], [5, 6, 9], [5, 7, 8]]),
        (20, 3, {"include": [5]}, [[5, 6, 9], [5, 7, 8]]),
        (12, 2, {"include": [5, 7]}, [[5, 7]]),
        (12, 2, {"include": [5], "exclude": [5]}, []),
        (3, 2, {"digits": range(10)}, [[0, 3], [1, 2]]),
        (30, 2, {"digits": range(1, 17)}, [[14, 16]]),
        (10**30, 2, {}, []),
        (45, 10, {}, []),
    ],
)
def test_digit_sets_come_sorted(method, total, size, options, expected):
    assert combinations(total, size, method=method, **options) == expected


@settings(max_examples=60)
@given(st.integers(0, 50), st.integers(1, 6), st.sets(st.integers(0, 12), max_size=4), st.data())
def test_the_three_methods_agree(total, size, exclude, data):
    options = {"include": data.draw(st.sets(st.integers(0, 12), max_size=1)), "digits": range(13)}
    first, *others = (combinations(total, size, exclude, method=m, **options) for m in METHODS)
    assert others == [first, first]


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((5, 0), {}, "1 cell or more"),
        ((5, 2, [10]), {}, "10 is not among the digits"),
        ((5, 2), {"method": "guess"}, "no method 'guess'"),
        ((5, 2), {"digits": range(10**12)}, "100 is not among"),
        ((600, 24), {"digits": range(1, 50)}, "past the limit"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(arguments, options, message):
    with pytest.raises(InputError, match=message):
        combinations(*arguments, **options)
