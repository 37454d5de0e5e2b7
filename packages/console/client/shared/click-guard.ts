// No action may happen twice, or land on another item than the one that was aimed at. So for a
// moment no button works in a spot that was just clicked, or where a button has just left or
// changed its meaning. A button that only shows something opts out with `data-harmless`.
import { useEventListener, useMutationObserver } from '@vueuse/core'
import type { Ref } from 'vue'

/** Longer than a slow double click, and than it takes to notice that a list has moved. */
const HOLD_MS = 800
/** Buttons that merely touch have not taken each other's place. */
const SLACK_PX = 3

/** Element puts dialogs and pop-ups at the end of the body. */
const OURS = ':is(.agentdir, .el-overlay, .el-popper)'
const BUTTONS = `${OURS} :is(button, .el-switch):not([data-harmless], .el-pagination *)`

interface Sighting {
  box: DOMRect
  label: string
}

interface Spot {
  box: DOMRect
  /** The button that moved from here, and is still the right one to hit. */
  except?: Element
  isClicked?: boolean
}

function sight(button: Element): Sighting {
  // A count that goes up does not change what a button does.
  return { box: button.getBoundingClientRect(), label: button.textContent!.replace(/\d+/g, '') }
}

function sightAll(): Map<Element, Sighting> {
  return new Map([...document.querySelectorAll(BUTTONS)].map((button) => [button, sight(button)]))
}

function overlap(a: DOMRect, b: DOMRect): boolean {
  const across = Math.min(a.right, b.right) - Math.max(a.left, b.left)
  const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top)
  return across > SLACK_PX && down > SLACK_PX
}

function around({ x, y }: MouseEvent): DOMRect {
  return new DOMRect(x - 2 * SLACK_PX, y - 2 * SLACK_PX, 4 * SLACK_PX, 4 * SLACK_PX)
}

/** Guards every button of the page and its dialogs, while `body` is set. */
export function useClickGuard(body: Ref<HTMLElement | undefined>): void {
  const spots = new Set<Spot>()
  let seen = new Map<Element, Sighting>()

  function hold(spot: Spot): void {
    spots.add(spot)
    setTimeout(() => spots.delete(spot) && survey(), HOLD_MS)
  }

  function isHeld(button: Element, box: DOMRect, onlyIfClicked = false): boolean {
    return [...spots]
      .filter((spot) => spot.isClicked || !onlyIfClicked)
      .some((spot) => spot.except !== button && overlap(spot.box, box))
  }

  function survey(): void {
    const before = seen
    seen = sightAll()
    for (const [button, { box, label }] of before) {
      const now = seen.get(button)
      if (box.width === 0) continue
      if (now?.label !== label) hold({ box })
      else if (now.box.x !== box.x || now.box.y !== box.y) hold({ box, except: button })
    }
    for (const [button, { box }] of seen) show(button, isHeld(button, box))
  }

  function onClick(event: MouseEvent): void {
    if (!(event.target instanceof Element) || !event.target.closest(OURS)) return
    const button = event.target.closest(BUTTONS) ?? heldIn(event.target, around(event))
    const box = button?.getBoundingClientRect() ?? around(event)
    // Enter in a field clicks its form's button, wherever that is. Only a repeat is then a mistake.
    const isFromField = event.detail === 0 && document.activeElement instanceof HTMLInputElement
    if (button && isHeld(button, box, isFromField)) swallow(event)
    // A swallowed click counts too, so that a run of clicks is one click however long it is.
    hold({ box, isClicked: true })
    // Not at once: the button is yet to get this click.
    setTimeout(survey)
  }

  /** Who has typed something since means the next click. */
  function onInput({ target }: Event): void {
    if (target instanceof Element && target.closest(BUTTONS)) return
    for (const spot of spots) if (spot.isClicked) spots.delete(spot)
  }

  /** A key that is held down would submit again and again. */
  function onKey(event: KeyboardEvent): void {
    const submits = event.ctrlKey || event.metaKey || event.target instanceof HTMLInputElement
    if (event.repeat && event.key === 'Enter' && submits) swallow(event)
  }

  const capture = { capture: true }
  useMutationObserver(body, survey, { subtree: true, childList: true, characterData: true })
  useEventListener(body, 'click', onClick, capture)
  useEventListener(body, 'input', onInput, capture)
  useEventListener(body, 'keydown', onKey, capture)
  // Styles move buttons too: some show only under the pointer, and pop-ups are placed late.
  useEventListener(body, 'pointerover', survey)
  // What the user moves is no surprise.
  useEventListener(body, ['scroll', 'animationend'], () => (seen = sightAll()), capture)
}

/** A held button lets the pointer through, to an element that must not take the click either. */
function heldIn(parent: Element, point: DOMRect): Element | undefined {
  const held = [...parent.querySelectorAll('[data-held]')]
  return held.find((button) => overlap(button.getBoundingClientRect(), point))
}

function show(button: Element, isHeld: boolean): void {
  if (!isHeld && !button.hasAttribute('data-held')) return
  button.toggleAttribute('data-held', isHeld)
  button.ariaDisabled = String(isHeld || button.matches(':disabled'))
}

function swallow(event: Event): void {
  event.preventDefault()
  event.stopPropagation()
}
