// The global `CS` of PuerTs, inside the sandbox. This is a classic script, so that it is there
// before any of the author's code. Those cannot import, so a module connects it afterwards.
{
  let invoke = () => {
    throw new Error('a script can call a bridge only once run() has started')
  }

  const member = (path) =>
    new Proxy(() => {}, {
      get(_, name) {
        if (name === Symbol.toPrimitive) return () => ['CS', ...path].join('.')
        // Otherwise awaiting or returning a namespace would call a method of that name.
        if (typeof name === 'symbol' || name === 'then' || name === 'toJSON') return undefined
        return member([...path, name])
      },
      apply(_, self, args) {
        const callback = typeof args.at(-1) === 'function' ? args.pop() : undefined
        // As JSON these would be null, and the method's defaults would not apply.
        while (args.length > 0 && args.at(-1) === undefined) args.pop()
        return invoke({ name: path.join('.'), input: { args } }, callback)
      },
    })

  globalThis.CS = member([])
  globalThis.connectCS = (connection) => {
    invoke = connection
    delete globalThis.connectCS
  }
}
