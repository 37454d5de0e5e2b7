const run = (ctx, { name }) => ({ text: `${name} waits.` })
