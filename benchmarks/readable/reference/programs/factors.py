"""Read a number from 2 up, and print its prime factorisation, such as `2^3 * 5`."""


def factorise(number: int) -> dict[int, int]:
    exponents: dict[int, int] = {}
    divisor = 2
    while number > 1:
        if number % divisor == 0:
            exponents[divisor] = exponents.get(divisor, 0) + 1
            number = number // divisor
        else:
            divisor += 1
    return exponents


def format_power(prime: int, exponent: int) -> str:
    if exponent == 1:
        return str(prime)
    return f"{prime}^{exponent}"


def main() -> None:
    number = int(input())
    powers = [format_power(prime, exponent) for prime, exponent in factorise(number).items()]
    print(" * ".join(powers))


if __name__ == "__main__":
    main()
