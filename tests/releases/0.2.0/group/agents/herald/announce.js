const run = (ctx, { body }) => `Delivery ${body.id}`
