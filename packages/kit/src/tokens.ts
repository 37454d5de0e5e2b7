const ASCII_WEIGHT = 0.25
/** Accented Latin, Greek, Cyrillic, Hebrew and Arabic. */
const ALPHABET_WEIGHT = 0.5
/** Tokenizers spend from 0.6 to a little over 1 on a Chinese character. An emoji counts twice. */
const IDEOGRAPH_WEIGHT = 0.8

/** Roughly what a text costs, whichever the model. */
export function estimateTokens(text: string): number {
  let tokens = 0
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index)
    if (code < 0x80) tokens += ASCII_WEIGHT
    else tokens += code < 0x800 ? ALPHABET_WEIGHT : IDEOGRAPH_WEIGHT
  }
  return Math.ceil(tokens)
}
