// Runs in the sandbox, where it gives a program the global `voxel`. It only records: each row is
// [kind, line, part, block, old, ...corners], and names are positions in `words`, from 1.

/** Finding the line costs more than all else, so later calls have one only if they bring news. */
const CALLS_WITH_LINE = 2000
const MAX_GRADIENT_STEPS = 256
const COLOR = /^#[\da-f]{6}$/i

const { isInteger } = Number

const currentLine = () => Number(/\bprogram:(\d+)/.exec(new Error().stack)?.[1] ?? 0)

const shown = (value) => (typeof value === 'string' ? JSON.stringify(value) : String(value))

function createRecorder({ kinds, maxOperations }) {
  const words = new Map()
  const rows = []
  const lowest = [Infinity, Infinity, Infinity]
  const highest = [-Infinity, -Infinity, -Infinity]
  let isNews = false

  function numberOf(word) {
    if (word === undefined) return 0
    const known = words.get(word)
    if (known) return known
    isNews = true
    return words.set(word, words.size + 1).size
  }

  function record(kind, corners, part, block, old) {
    if (rows.length >= maxOperations) {
      throw new RangeError(
        `a program can have ${maxOperations} operations. Use fill for runs of one block, or split the program.`,
      )
    }
    const row = [kinds.indexOf(kind), 0, numberOf(part), numberOf(block), numberOf(old)]
    for (let index = 0; index < corners.length; index++) {
      const value = corners[index]
      const axis = index % 3
      if (!isInteger(value)) {
        throw new TypeError(
          `voxel.${kind} got ${shown(value)} for ${'xyz'[axis]}. Give whole numbers, with Math.round if need be.`,
        )
      }
      if (value < lowest[axis] || value > highest[axis]) {
        lowest[axis] = Math.min(lowest[axis], value)
        highest[axis] = Math.max(highest[axis], value)
        isNews = true
      }
      row[5 + index] = value
    }
    if (isNews || rows.length < CALLS_WITH_LINE) row[1] = currentLine()
    isNews = false
    rows.push(row)
  }

  return { record, finish: () => JSON.stringify({ words: [...words.keys()], rows }) }
}

const toRgb = (color) => [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16))

function nearest(colors, [red, green, blue]) {
  let best
  let least = Infinity
  for (const { id, rgb } of colors) {
    // The weights of `nearestBlock`.
    const distance = 3 * (rgb[0] - red) ** 2 + 4 * (rgb[1] - green) ** 2 + 2 * (rgb[2] - blue) ** 2
    if (distance < least) [best, least] = [id, distance]
  }
  return best
}

function toneOf(tones, block, face = 'side') {
  const [name] = String(block).toLowerCase().replace('minecraft:', '').split('[')
  const id = name.trim().replace(/\s+/g, '_')
  if (!Object.hasOwn(tones, id)) {
    throw new TypeError(`${shown(block)} has no tone. Give a block's id, which listBlocks finds.`)
  }
  if (face !== 'side' && face !== 'top') {
    throw new TypeError(`voxel.tone got ${shown(face)} for the face. Give "side" or "top".`)
  }
  return (face === 'top' && tones[id].topTone) || tones[id].tone
}

function gradient({ colors, tones }, from, to, steps) {
  if (!isInteger(steps) || steps < 2 || steps > MAX_GRADIENT_STEPS) {
    throw new RangeError(`voxel.gradient(from, to, steps) takes 2 to ${MAX_GRADIENT_STEPS} steps.`)
  }
  const [first, last] = [from, to].map((end) => toRgb(COLOR.test(end) ? end : toneOf(tones, end)))
  const blocks = Array.from({ length: steps }, (_, step) => {
    const rgb = first.map((value, at) => value + ((last[at] - value) * step) / (steps - 1))
    return nearest(colors, rgb)
  })
  if (!COLOR.test(from)) blocks[0] = from
  if (!COLOR.test(to)) blocks[steps - 1] = to
  return blocks
}

function createVoxel(record, { colors, tones }) {
  const found = new Map()
  let scope
  let part

  const usage = (call) => new TypeError(`wrong arguments. Write voxel.${call}.`)

  function place(kind, args, count, corners) {
    const values = args.length > count ? args : args.flat()
    const block = values.pop()
    if (values.length !== count || typeof block !== 'string') {
      throw usage(`${kind}(${corners}, block), with a block such as "stone"`)
    }
    record(kind, values, part, block)
  }

  return {
    part(name, build) {
      if (typeof name !== 'string' || (build !== undefined && typeof build !== 'function')) {
        throw usage('part("house/roof") or voxel.part("house", () => { … })')
      }
      const outer = { scope, part }
      part = scope === undefined ? name : `${scope}/${name}`
      if (!build) return
      scope = part
      try {
        if (build() instanceof Promise) {
          throw usage('part(name, build) with a build that is not async')
        }
      } finally {
        scope = outer.scope
        part = outer.part
      }
    },
    set(x, y, z, block) {
      if (typeof block === 'string') record('set', [x, y, z], part, block)
      else place('set', [...arguments], 3, 'x, y, z')
    },
    fill: (...args) => place('fill', args, 6, 'x1, y1, z1, x2, y2, z2'),
    shell: (...args) => place('shell', args, 6, 'x1, y1, z1, x2, y2, z2'),
    replace(...args) {
      const corners = args.flat()
      const [old, block] = corners.splice(-2)
      const hasBlocks = typeof old === 'string' && typeof block === 'string'
      if (!hasBlocks || ![0, 6].includes(corners.length)) {
        throw usage('replace(x1, y1, z1, x2, y2, z2, old, block) or voxel.replace(old, block)')
      }
      record('replace', corners, part, block, old)
    },
    clear(...args) {
      if (args.length === 1 && typeof args[0] === 'string') return record('clear', [], args[0])
      const corners = args.flat()
      if (args.length > 0 && corners.length !== 6) {
        throw usage('clear(), voxel.clear(x1, y1, z1, x2, y2, z2) or voxel.clear(part)')
      }
      record('clear', corners)
    },
    nearest(color) {
      if (found.has(color)) return found.get(color)
      if (!COLOR.test(color)) {
        throw new TypeError(`voxel.nearest got ${shown(color)}. Give a colour like "#aa7744".`)
      }
      return found.set(color, nearest(colors, toRgb(color))).get(color)
    },
    tone: (block, face) => toneOf(tones, block, face),
    gradient: (from, to, steps) => gradient({ colors, tones }, from, to, steps),
  }
}

export default async (program, input) => {
  const { record, finish } = createRecorder(input)
  globalThis.voxel = createVoxel(record, input)
  await program()
  // As one string, the record passes the bot's thread without being parsed there.
  return finish()
}
