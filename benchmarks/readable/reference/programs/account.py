"""Apply deposits and withdrawals to an account, and print a statement. An overdraft is refused."""

import sys


class Account:
    def __init__(self, balance: int = 0) -> None:
        self.balance = balance
        self.refusals = 0

    def deposit(self, amount: int) -> None:
        self.balance += amount

    def withdraw(self, amount: int) -> None:
        if amount > self.balance:
            self.refusals += 1
        else:
            self.balance -= amount

    def statement(self) -> str:
        return f"balance {self.balance}, {self.refusals} refused"


def main() -> None:
    account = Account()
    for line in sys.stdin:
        action, amount = line.split()
        if action == "deposit":
            account.deposit(int(amount))
        elif action == "withdraw":
            account.withdraw(int(amount))
    print(account.statement())


if __name__ == "__main__":
    main()
