const BRACKET_OR_TEXT = /[()]|"(?:[^"\\\r\n]|\\.)*"|'(?:[^'\\]|\\[^])*'|\/\/.*|\/\*[^]*?\*\//g;

/** For the "(" at `start` and each one inside it, records the offset just after its ")", or -1 if it has none. */
export function matchBrackets(text: string, start: number, ends: Map<number, number>): void {
  const open: number[] = [];
  BRACKET_OR_TEXT.lastIndex = start;
  do {
    const found = BRACKET_OR_TEXT.exec(text);
    if (found === null) break;
    if (found[0] === '(') open.push(found.index);
    else if (found[0] === ')') ends.set(open.pop()!, found.index + 1);
  } while (open.length > 0);
  for (const unclosed of open) ends.set(unclosed, -1);
}
