(() => {
  const { defineProperty, freeze, getOwnPropertyDescriptor, getPrototypeOf } = Object;
  const refuse = () => {
    throw new EvalError("code cannot be made from a string here");
  };
  const kinds = [function () {}, function* () {}, async function () {}].map(getPrototypeOf);
  for (const prototype of kinds) {
    const standIn = function () { refuse(); };
    standIn.prototype = prototype;
    defineProperty(prototype, "constructor", { value: standIn });
  }
  globalThis.Function = kinds[0].constructor;
  globalThis.eval = refuse;

  // Some globals are built when they are first read.
  for (const name of Reflect.ownKeys(globalThis)) globalThis[name];

  // These lead to the built-ins that no global names. The set grows while it is walked.
  const reached = new Set([
    globalThis,
    kinds,
    [[], "", new Map(), new Set()].map((iterable) => iterable[Symbol.iterator]()),
    "".matchAll(/ /g),
    (function () { return arguments; })(),
  ]);
  const reach = (value) => {
    if (typeof value === "function" || (typeof value === "object" && value !== null)) reached.add(value);
  };
  for (const object of reached) {
    freeze(object);
    reach(getPrototypeOf(object));
    for (const key of Reflect.ownKeys(object)) {
      const { value, get, set } = getOwnPropertyDescriptor(object, key);
      if (get || set) {
        reach(get);
        reach(set);
      } else reach(value);
    }
  }
})();
