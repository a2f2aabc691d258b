"""One generation of Conway's Game of Life, with dead cells all around."""

Grid = list[list[int]]


def count_neighbours(grid: Grid, row: int, column: int) -> int:
    total = 0
    for y in range(row - 1, row + 2):
        for x in range(column - 1, column + 2):
            if (y, x) == (row, column):
                continue
            if y >= 0 and y < len(grid) and x >= 0 and x < len(grid[0]):
                total += grid[y][x]
    return total


def step(grid: Grid) -> Grid:
    result = []
    for row in range(len(grid)):
        cells = []
        for column in range(len(grid[0])):
            neighbours = count_neighbours(grid, row, column)
            is_alive = neighbours == 3 or (neighbours == 2 and grid[row][column] == 1)
            cells.append(1 if is_alive else 0)
        result.append(cells)
    return result
