export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: number[]): number {
  return sum(values) / values.length;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Such as `161/179 (89.9%)`. */
export function share(outcomes: boolean[]): string {
  const passed = outcomes.filter(Boolean).length;
  return `${passed}/${outcomes.length} (${(100 * passed / outcomes.length).toFixed(1)}%)`;
}

export function printTable(header: string[], rows: (string | number)[][]): void {
  console.log([header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n") + "\n");
}
