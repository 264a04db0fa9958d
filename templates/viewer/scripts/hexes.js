// The geometry of the grid. A hex is its label, such as "D4".

/** From a hex's centre to its corner, in the map's own units. */
export const RADIUS = 50;
const HEIGHT = RADIUS * Math.sqrt(3);
const WIDTH = RADIUS * 1.5;

export function hexLabel(column, row) {
  const letter = (n) => String.fromCharCode(65 + n);
  const first = column < 26 ? "" : letter(Math.floor(column / 26) - 1);
  return `${first}${letter(column % 26)}${row + 1}`;
}

export function columnRow(hex) {
  const [, letters, number] = hex.match(/([A-Z]+)(\d+)/);
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  return [column - 1, Number(number) - 1];
}

function pointOf(column, row) {
  return { x: column * WIDTH, y: (row + (column & 1) / 2) * HEIGHT };
}

export function centre(hex) {
  return pointOf(...columnRow(hex));
}

/** All six as `[column, row]`, clockwise from north, whether or not they are on the map. */
export function around(column, row) {
  const upper = row - 1 + (column & 1);
  return [
    [column, row - 1],
    [column + 1, upper],
    [column + 1, upper + 1],
    [column, row + 1],
    [column - 1, upper + 1],
    [column - 1, upper],
  ];
}

export function distance(a, b) {
  const [[columnA, rowA], [columnB, rowB]] = [columnRow(a), columnRow(b)];
  const q = columnA - columnB;
  const r = rowA - (columnA >> 1) - (rowB - (columnB >> 1));
  return Math.max(Math.abs(q), Math.abs(r), Math.abs(q + r));
}

/** The path data of a hex's edge. */
export function outline(hex, scale = 1) {
  const { x, y } = centre(hex);
  const [r, h] = [RADIUS * scale, (HEIGHT * scale) / 2];
  return `M${x - r} ${y}l${r / 2} ${-h}h${r}l${r / 2} ${h}l${-r / 2} ${h}h${-r}z`;
}

/** The path data of the border round some hexes. */
export function border(hexes) {
  const inside = new Set(hexes.map((hex) => String(columnRow(hex))));
  const corner = ({ x, y }, n) => {
    const angle = ((n - 2) * Math.PI) / 3;
    return `${x + RADIUS * Math.cos(angle)} ${y + RADIUS * Math.sin(angle)}`;
  };
  const sides = (hex) =>
    around(...columnRow(hex)).map((near, n) =>
      inside.has(String(near)) ? "" : `M${corner(centre(hex), n)}L${corner(centre(hex), n + 1)}`,
    );
  return hexes.flatMap(sides).join("");
}

export class Board {
  constructor(data) {
    this.data = data;
    this.rows = data.terrain.length;
    this.columns = data.terrain[0].length;
    /** Down each column in turn, which is the order of every per-hex string in the data. */
    this.hexes = Array.from({ length: this.rows * this.columns }, (_, n) =>
      hexLabel(Math.floor(n / this.rows), n % this.rows),
    );
  }

  has(column, row) {
    return column >= 0 && row >= 0 && column < this.columns && row < this.rows;
  }

  bounds() {
    const [width, height] = [this.columns * WIDTH + RADIUS / 2, (this.rows + 0.5) * HEIGHT];
    return { x: -RADIUS, y: -HEIGHT / 2, width, height };
  }

  indexOf(hex) {
    const [column, row] = columnRow(hex);
    return column * this.rows + row;
  }

  terrain(hex) {
    const [column, row] = columnRow(hex);
    return this.data.legend[this.data.terrain[row][column]];
  }

  /** The hexes that a per-hex string marks with "1". */
  marked(flags) {
    return this.hexes.filter((_, n) => flags[n] === "1");
  }

  hexAt({ x, y }) {
    const column = Math.round(x / WIDTH);
    const row = Math.round(y / HEIGHT - (column & 1) / 2);
    const gap = (place) => Math.hypot(pointOf(...place).x - x, pointOf(...place).y - y);
    const [nearest] = [[column, row], ...around(column, row)].sort((a, b) => gap(a) - gap(b));
    return this.has(...nearest) ? hexLabel(...nearest) : null;
  }
}
