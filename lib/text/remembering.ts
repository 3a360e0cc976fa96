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

/** `load`, run once for all callers. A failure is not kept, so that a server recovers from it at its next call. */
export function loadedOnce<Value>(load: () => Promise<Value>): () => Promise<Value> {
  let loading: Promise<Value> | undefined;
  return () =>
    loading ??= load().catch((error) => {
      loading = undefined;
      throw error;
    });
}
