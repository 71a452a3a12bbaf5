/** Remembers the answer for each object, such as a set of rules, for as long as that lives. */
export function perObject<Key extends object, T extends object>(compute: (key: Key) => T): (key: Key) => T {
  const answers = new WeakMap<Key, T>();
  return (key) => {
    let answer = answers.get(key);
    if (!answer) {
      answer = compute(key);
      answers.set(key, answer);
    }
    return answer;
  };
}
