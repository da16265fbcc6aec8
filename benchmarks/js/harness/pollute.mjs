/** Passes several different functions through each way of scheduling, as an application does. */
export async function pollute() {
  let sum = 0;
  const callbacks = [() => (sum += 1), () => (sum += 2), () => (sum += 3), () => (sum += 4), () => (sum += 5)];
  for (let round = 0; round < 20; round++) {
    for (let i = 0; i < 1000; i++) {
      const callback = callbacks[i % callbacks.length];
      process.nextTick(callback);
      queueMicrotask(callback);
      setImmediate(callback);
      setTimeout(callback, 0);
      Promise.resolve(i).then(callback);
    }
    await new Promise((resolve) => setTimeout(resolve, 2));
  }
}
