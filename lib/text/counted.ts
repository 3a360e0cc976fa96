/** A number with its noun: "1 file", "2,000 files", "3 matches". */
export function counted(count: number, noun: string): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${noun}${
    count === 1 ? "" : /(s|x|ch|sh)$/.test(noun) ? "es" : "s"
  }`;
}
