// The program under test. A player walks a grid, and wins on a square whose coordinates are coprime.
// It is plain JavaScript so that the server of gcd-remote and the page of gcd-browser can load it too.
exports.GcdGame = class GcdGame {
  constructor(x, y) {
    this.moveTo(x, y);
  }

  up() {
    this.moveTo(this.x, this.y + 1);
  }

  down() {
    this.moveTo(this.x, Math.max(0, this.y - 1));
  }

  right() {
    this.moveTo(this.x + 1, this.y);
  }

  left() {
    this.moveTo(Math.max(0, this.x - 1), this.y);
  }

  moveTo(x, y) {
    let [a, b] = [x, y];
    while (b !== 0) [a, b] = [b, a % b];
    Object.assign(this, { x, y, gcd: a });
  }

  observe() {
    return { x: this.x, y: this.y, gcd: this.gcd, win: this.gcd === 1 };
  }
};
