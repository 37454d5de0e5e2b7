const run = (ctx, { member }) =>
  ctx.group.mute({ member: member.id }).then(() => 'muted', (error) => error.message)
