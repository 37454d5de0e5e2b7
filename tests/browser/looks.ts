// These run in the page, so each stands alone. tsx would wrap a named inner function in a helper
// that the page does not have, hence the objects of methods.

/** The texts with less than WCAG's 4.5:1 against what is behind them. */
export function faintTexts(root: Element): string[] {
  const pen = document.createElement('canvas').getContext('2d', { willReadFrequently: true })!
  const { luminance } = {
    /** Of colours painted over each other. */
    luminance(layers: string[]) {
      for (const colour of ['white', ...layers]) {
        pen.fillStyle = colour
        pen.fillRect(0, 0, 1, 1)
      }
      const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((byte) =>
        byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
      )
      return 0.2126 * r + 0.7152 * g + 0.0722 * b
    },
  }

  return [...root.querySelectorAll('*')].flatMap((element) => {
    const own = [...element.childNodes].filter((node) => node instanceof Text)
    const placeholder = element.getAttribute('placeholder')
    const text = placeholder ?? own.map(({ data }) => data.trim()).join('')
    if (!text || !element.checkVisibility() || element.closest(':disabled, .is-disabled')) return []

    const behind: string[] = []
    for (let it: Element | null = element; it; it = it.parentElement) {
      behind.unshift(getComputedStyle(it).backgroundColor)
    }
    const style = getComputedStyle(element, placeholder ? '::placeholder' : null)
    const ink = element instanceof SVGElement ? style.fill : style.color
    const [a, b] = [luminance(behind) + 0.05, luminance([...behind, ink]) + 0.05]
    const ratio = Math.max(a / b, b / a)
    return ratio < 4.5 ? `${ratio.toFixed(1)}:1 "${text.slice(0, 40)}"` : []
  })
}

/** What sticks out at a side of the window. Code, and what is cut off on purpose, may. */
export function overflowing(root: Element): string[] {
  return [...root.querySelectorAll('*')].flatMap((element) => {
    const { left, right, width } = element.getBoundingClientRect()
    if (width === 0 || (left >= -1 && right <= innerWidth + 1)) return []
    if (element.parentElement?.closest('.cm-scroller, pre')) return []
    for (let it = element.parentElement!; it !== root; it = it.parentElement!) {
      if (getComputedStyle(it).textOverflow === 'ellipsis') return []
    }
    return `<${element.localName} class="${element.classList}"> sticks out`
  })
}
