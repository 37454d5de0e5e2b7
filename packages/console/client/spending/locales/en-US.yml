tab: Spending
period: Period
today: Today
days: '{count} days'
total: In all
hint: The figures that the budgets go by, at the prices that you set. Days are each agent's own, and currencies are not converted. ≈ marks an estimate.
by:
  agent: By agent
  channel: By group or chat
  member: By member
rest:
  agent: Agents that are gone
  channel: In no channel, such as indexing, or in one that the ledger no longer has
  member: For no member, such as schedules, or for one whom the ledger no longer has
none: Nothing was spent.
tokens: '{count} tokens'
no-price: No price is set for the model
partly-priced: '{tokens}, of which {count} had no price'
share: '{percent}% of {limit}'
reached: Budget of {limit} reached
