async function run(ctx) {
  for (const scope of ['channel', 'member', 'agent']) await ctx.state.set('键', [scope], { scope })
  await ctx.write('workspace/lists/list.txt', 'a file in ' + ctx.channel.id)
  await ctx.document.change('data', 0, { kept: true }, 'some JSON')
  return 'kept'
}
