const MAX_SUMMARY = 120
const SKIPPED = ['sponsored', '广告']

export function run(ctx, { feedTitle, title, summary, link, categories }) {
  if (categories.some((category) => SKIPPED.includes(category.toLowerCase()))) return null
  const letters = [...summary]
  const lead = letters.length > MAX_SUMMARY ? `${letters.slice(0, MAX_SUMMARY).join('')}…` : summary
  return [`📰 ${feedTitle}`, title, lead, link].filter(Boolean).join('\n')
}
