// Matches a pattern against the lines of texts, inside the sandbox.
import { callSync } from 'sandbox:host'

export default function main({ source, flags }) {
  const pattern = new RegExp(source, flags)
  let text = callSync('next', [])
  while (text !== null) {
    const hits = []
    text.split('\n').forEach((line, index) => pattern.test(line) && hits.push(index))
    // As one string, since the sandbox limits how many values a call may hold.
    text = callSync('next', hits.join())
  }
}
