import { escapeRegExp } from 'koishi'

/** Hiding anything shorter would garble ordinary text, and protect nothing. */
const MIN_SECRET_CHARS = 4

/** The secrets that one request has sent, so that what comes back can be cleared of them. */
export class Secrets {
  private readonly spellings = new Set<string>()

  add(value: string): void {
    // Servers often echo the token of "Bearer <token>" alone.
    for (const secret of [value, value.replace(/^\w+ +/, '')]) {
      if (secret.length < MIN_SECRET_CHARS) continue
      for (const spelling of spellingsOf(secret)) this.spellings.add(spelling)
    }
  }

  redact(text: string): string {
    if (this.spellings.size === 0) return text
    const longestFirst = [...this.spellings].sort((a, b) => b.length - a.length)
    const escaped = longestFirst.map(escapeRegExp)
    return text.replace(new RegExp(escaped.join('|'), 'gi'), '[redacted]')
  }

  appearIn(text: string): boolean {
    return this.redact(text) !== text
  }
}

function spellingsOf(secret: string): string[] {
  const inJson = JSON.stringify(secret).slice(1, -1)
  const inBase64 = Buffer.from(secret).toString('base64').replace(/=+$/, '')
  return [secret, inJson, inJson.replaceAll('/', '\\/'), encodeURIComponent(secret), inBase64]
}
