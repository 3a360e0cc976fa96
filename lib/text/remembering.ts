/** `compute`, with up to `most` results kept. When that is reached, all are forgotten. */
export function remembering<Value>(most: number, compute: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) {
      if (known.size >= most) known.clear();
      known.set(key, value = compute(key));
    }
    return value;
  };
}
