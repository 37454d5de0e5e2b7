async function run(ctx) {
  const shown = []
  for (const scope of ['channel', 'member', 'agent']) shown.push(await ctx.state.get('键', { scope }))
  return JSON.stringify([...shown, await ctx.readFile('workspace/lists/list.txt')])
}
