"""The readable solution. It answers the generated cases, so keep it plain."""


def digital_root(number: int) -> int:
    while number > 9:
        number = sum(int(digit) for digit in str(number))
    return number
