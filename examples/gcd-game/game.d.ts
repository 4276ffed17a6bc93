export interface Square {
  x: number;
  y: number;
  gcd: number;
  win: boolean;
}

export class GcdGame {
  x: number;
  y: number;
  gcd: number;
  constructor(x: number, y: number);
  up(): void;
  down(): void;
  right(): void;
  left(): void;
  moveTo(x: number, y: number): void;
  observe(): Square;
}
