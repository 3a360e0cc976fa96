export const DIMENSIONS = 384;

/** Views of the vectors that lie one after another in `values`. */
export function rowsOf(values: Float32Array): Float32Array[] {
  return Array.from(
    { length: values.length / DIMENSIONS },
    (_, row) => values.subarray(row * DIMENSIONS, (row + 1) * DIMENSIONS),
  );
}

export function dot(a: Float32Array, b: Float32Array): number {
  // Four sums at once run about twice as fast as one.
  let first = 0, second = 0, third = 0, fourth = 0;
  for (let at = 0; at < DIMENSIONS; at += 4) {
    first += a[at] * b[at];
    second += a[at + 1] * b[at + 1];
    third += a[at + 2] * b[at + 2];
    fourth += a[at + 3] * b[at + 3];
  }
  return first + second + third + fourth;
}

export function addTo(sum: Float32Array, vector: Float32Array, weight: number): void {
  for (let at = 0; at < sum.length; at++) sum[at] += weight * vector[at];
}

/** Scales a vector, in place, to length 1, unless it is all zeros. */
export function makeUnit(vector: Float32Array): Float32Array {
  const scale = 1 / (Math.sqrt(dot(vector, vector)) || 1);
  for (let at = 0; at < DIMENSIONS; at++) vector[at] *= scale;
  return vector;
}
