"""Follow the commands L, R and F, and give the final distance from the start in blocks."""

from dataclasses import dataclass


@dataclass
class Robot:
    x: int = 0
    y: int = 0
    dx: int = 0
    dy: int = 1

    def obey(self, command: str) -> None:
        match command:
            case "L":
                self.dx, self.dy = -self.dy, self.dx
            case "R":
                self.dx, self.dy = self.dy, -self.dx
            case "F":
                self.x += self.dx
                self.y += self.dy

    def distance(self) -> int:
        return abs(self.x) + abs(self.y)


def travel(commands: str) -> int:
    robot = Robot()
    for command in commands:
        robot.obey(command)
    return robot.distance()
