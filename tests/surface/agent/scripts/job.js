/** Lists what a script is given. */
export async function run(ctx) {
  const namesIn = (object, path) =>
    Object.entries(object).flatMap(([key, value]) => [
      `${path}.${key}: ${typeof value}`,
      ...(value && typeof value === 'object' ? namesIn(value, `${path}.${key}`) : []),
    ])
  return [...namesIn(ctx, 'ctx'), ...namesIn(await import('agentdir'), 'agentdir')].join('\n')
}
