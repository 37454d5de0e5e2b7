const MAX_COMMITS = 5
const ISSUE_SIGNS = { opened: '🆕', reopened: '🔁', closed: '✅' }

/** Each gives the lines to post, or nothing. GitHub sends an event for every edit and label too. */
const WORDINGS = {
  push({ repository, ref, commits, compare, sender }) {
    // A tag and a deleted branch are pushes without commits.
    if (commits.length === 0) return null
    const branch = ref.replace('refs/heads/', '')
    const shown = commits.slice(-MAX_COMMITS)
    return [
      `🔨 ${repository.full_name} · ${branch} · ${sender.login}`,
      ...(commits.length > shown.length ? [`… +${commits.length - shown.length}`] : []),
      ...shown.map(({ id, message }) => `${id.slice(0, 7)} ${message.split('\n')[0].trim()}`),
      compare,
    ]
  },
  release({ repository, action, release }) {
    if (action !== 'published') return null
    return [`🚀 ${repository.full_name} · ${release.name || release.tag_name}`, release.html_url]
  },
  issues({ repository, action, issue, sender }) {
    const sign = ISSUE_SIGNS[action]
    if (!sign) return null
    const heading = `${sign} ${repository.full_name} #${issue.number} · ${sender.login}`
    return [heading, issue.title, issue.html_url]
  },
}

export function run(ctx, { event, body }) {
  return WORDINGS[event]?.(body)?.join('\n')
}
