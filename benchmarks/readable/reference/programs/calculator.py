"""Evaluate an expression in reverse Polish notation."""


class Stack:
    def __init__(self) -> None:
        self.items: list[int] = []

    def push(self, item: int) -> None:
        self.items.append(item)

    def pop_two(self) -> tuple[int, int]:
        right = self.items.pop()
        left = self.items.pop()
        return left, right

    @property
    def top(self) -> int:
        return self.items[-1]


def apply(operator: str, left: int, right: int) -> int:
    match operator:
        case "+":
            return left + right
        case "-":
            return left - right
        case "*":
            return left * right
        case _:
            raise ValueError(f"unknown operator {operator}")


def evaluate(expression: str) -> int:
    stack = Stack()
    for token in expression.split():
        if token.isdigit():
            stack.push(int(token))
        else:
            left, right = stack.pop_two()
            stack.push(apply(token, left, right))
    return stack.top
