/** Gives the line, from 1, on which each offset of a text lies. The offsets must not fall. */
export function lineCounter(text: string): (offset: number) => number {
  let line = 1, nextBreak = text.indexOf("\n");
  return (offset) => {
    for (; nextBreak >= 0 && nextBreak < offset; nextBreak = text.indexOf("\n", nextBreak + 1)) line++;
    return line;
  };
}
