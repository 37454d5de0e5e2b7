const EXAMPLES = 5

/** What a run counted, and the rules that it saw broken. */
export class Findings {
  readonly counts = new Map<string, number>()
  readonly violations = new Map<string, { times: number; examples: string[] }>()

  count(what: string) {
    this.counts.set(what, (this.counts.get(what) ?? 0) + 1)
  }

  violate(rule: string, example: unknown) {
    const found = this.violations.get(rule) ?? { times: 0, examples: [] }
    this.violations.set(rule, found)
    if (++found.times > EXAMPLES) return
    found.examples.push(typeof example === 'string' ? example : JSON.stringify(example))
    // At once, since the end may be an hour away.
    if (found.times === 1) console.log(`${rule}: ${found.examples[0]}`)
  }

  print() {
    for (const what of [...this.counts.keys()].sort()) {
      console.log(`${String(this.counts.get(what)).padStart(7)}  ${what}`)
    }
    for (const [rule, { times, examples }] of this.violations) {
      console.log(`\nVIOLATION, ${times} times: ${rule}`)
      for (const example of examples) console.log(`  ${example}`)
    }
    if (this.violations.size === 0) console.log('\nNo violation.')
  }
}
