/** Small amounts keep three digits, since one call often costs less than a cent. */
export function formatAmount(amount: number, currency: string): string {
  const digits =
    amount < 1
      ? { maximumSignificantDigits: 3 }
      : { minimumFractionDigits: 2, maximumFractionDigits: 2 }
  return `${amount.toLocaleString('en', digits)} ${currency}`
}

/** Such as "0.12 CNY + 0.003 USD". A last "+ ?" stands for calls that had no price. */
export function formatCost(cost: { amounts: Record<string, number>; partial: boolean }): string {
  const terms = Object.entries(cost.amounts).map(([currency, it]) => formatAmount(it, currency))
  return [...terms, ...(cost.partial ? ['?'] : [])].join(' + ')
}
