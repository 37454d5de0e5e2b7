const pending: (() => unknown)[] = []

/** Runs `undo` when the current test is over, last registered first. */
export function afterTest(undo: () => unknown) {
  pending.push(undo)
}

/** Takes over all that is registered so far, to be undone by the function that it returns. */
export function takeCleanup() {
  const taken = pending.splice(0).reverse()
  return async () => {
    const errors: unknown[] = []
    for (const undo of taken) {
      try {
        await undo()
      } catch (error) {
        errors.push(error)
      }
    }
    if (errors.length > 0) throw errors.length === 1 ? errors[0] : new AggregateError(errors)
  }
}

export const mochaHooks = {
  afterEach: () => takeCleanup()(),
}

// An installed agent gets the machine's zone, which must not be the developer's.
process.env.TZ = 'UTC'
