const run = async (ctx, { url }) => (await ctx.http(url)).body
export { run }
