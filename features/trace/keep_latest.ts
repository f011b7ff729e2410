/** Sets a map's entry as its newest, and drops the oldest once it has more than `most`. */
export function keepLatest<Key, Value>(map: Map<Key, Value>, most: number, key: Key, value: Value): void {
  map.delete(key);
  map.set(key, value);
  if (map.size > most) map.delete(map.keys().next().value!);
}
