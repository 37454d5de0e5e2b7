import type { Box } from '../blocks/grid'
import { placed } from '../shared/refusal'
import { around, facesOf, holds, overlap, volumeOf } from './boxes'
import { BuildError, invalid } from './errors'
import { LIMITS } from './limits'
import { blockSpeller, inheriting, matches } from './materials'
import type { Operation } from './operations'
import { checkPath, selectPart } from './parts'
import {
  AIR,
  assertFits,
  boundsOf,
  type Build,
  emptyBuild,
  forEachCell,
  indexOf,
  NO_PART,
  plotOf,
  reframed,
  trimmed,
} from './plot'

/** Comparing a name costs about as much as going over this many cells. */
const NAME_WORK = 32

type Spell = (block: string) => string
type Of<Kind> = Extract<Operation, { op: Kind }>

function forEachOperation(operations: Operation[], act: (operation: Operation) => void): void {
  for (const operation of operations) {
    try {
      act(operation)
    } catch (error) {
      throw placed(error, operation.place)
    }
  }
}

/** The plot with room for every block that the operations place. */
function plotFor(build: Build, operations: Operation[], spell: Spell): Box {
  let plot = boundsOf(build)
  forEachOperation(operations, (operation) => {
    if (operation.op === 'clear') return
    if ((operation.op !== 'paste' && spell(operation.block) === 'air') || !operation.box) return
    if (operation.op === 'replace' && spell(operation.old) !== 'air') return
    if (plot && holds(plot, operation.box.from) && holds(plot, operation.box.to)) return
    plot = around(plot, operation.box)
    assertFits(plot)
  })
  return plot ?? plotOf(build)
}

/** The position of a name in a list, to which it is added if there is room. */
function numbering(names: string[], max: number, what: string): (name: string) => number {
  const numbers = new Map(names.map((name, number) => [name, number]))
  return (name) => {
    if (numbers.has(name)) return numbers.get(name)!
    if (names.length > max) {
      const message = `a build can have ${max} different ${what}. Use those that it has.`
      throw new BuildError(`many-${what}`, message, { max })
    }
    numbers.set(name, names.length)
    return names.push(name) - 1
  }
}

/** A copy of a build while one step changes it. */
class Site {
  private work = 0
  private readonly plot: Box
  /** Absent if every cell may change. */
  private readonly allowed?: Uint8Array
  private readonly blockNumber: (state: string) => number
  private readonly partNumber: (path: string) => number
  private readonly owners = new Map<string, number>()

  constructor(
    readonly build: Build,
    private readonly spell: Spell,
    allowedBoxes: Box[] | undefined,
  ) {
    this.plot = plotOf(build)
    this.blockNumber = numbering(build.palette, LIMITS.blockStates, 'blocks')
    this.partNumber = numbering(build.parts, LIMITS.parts, 'parts')
    if (!allowedBoxes) return
    const allowed = (this.allowed = new Uint8Array(build.cells.length))
    for (const box of allowedBoxes) forEachCell(build, box, (index) => (allowed[index] = 1))
  }

  apply(operation: Operation): void {
    if (operation.op === 'clear') return this.clear(operation)
    if (operation.op === 'replace') return this.replace(operation)
    if (operation.op === 'paste') return this.paste(operation)

    const block = this.blockNumber(this.spell(operation.block))
    const owner = block === AIR ? NO_PART : this.ownerFor(operation.part)
    if (operation.op === 'set') {
      // Programs set blocks by the hundred thousand, and a sweep for each is slow.
      const [x, y, z] = operation.box.from
      if (!holds(this.plot, operation.box.from)) return
      return this.write(indexOf(this.build, x, y, z), block, owner, x, y, z)
    }
    for (const box of operation.op === 'shell' ? facesOf(operation.box) : [operation.box]) {
      this.sweep(box, (index, x, y, z) => this.write(index, block, owner, x, y, z))
    }
  }

  private clear({ box, part }: Of<'clear'>): void {
    const chosen = part === undefined ? undefined : selectPart(this.build, part)
    if (chosen) this.spend(chosen.length * NAME_WORK)
    this.sweep(box, (index, x, y, z) => {
      if (chosen?.[this.build.owners[index]!] ?? true) this.write(index, AIR, NO_PART, x, y, z)
    })
  }

  private replace(operation: Of<'replace'>): void {
    const { palette, cells, owners } = this.build
    const [old, block] = [this.spell(operation.old), this.spell(operation.block)]
    const ownerOfAir = old === 'air' && block !== 'air' ? this.ownerFor(operation.part) : NO_PART
    this.spend(palette.length * NAME_WORK)
    const successors = palette.map((state) =>
      matches(state, old) ? this.blockNumber(inheriting(block, state)) : undefined,
    )
    this.sweep(operation.box, (index, x, y, z) => {
      const successor = successors[cells[index]!]
      if (successor === undefined) return
      const owner = successor === AIR ? NO_PART : owners[index] || ownerOfAir
      this.write(index, successor, owner, x, y, z)
    })
  }

  private paste({ grid, box, part }: Of<'paste'>): void {
    const owner = this.ownerFor(part)
    this.sweep(box, (index, x, y, z) => {
      const block = grid.cells[indexOf(grid, x, y, z)]!
      if (block !== AIR) this.write(index, this.blockNumber(grid.palette[block]!), owner, x, y, z)
    })
  }

  private ownerFor(part: string | undefined): number {
    if (part === undefined) {
      const advice =
        'Name it first: voxel.part("house/walls") in a program, "part" in an operation.'
      throw invalid(`every block must lie in a named part. ${advice}`)
    }
    if (!this.owners.has(part)) this.owners.set(part, this.partNumber(checkPath(part)))
    return this.owners.get(part)!
  }

  /** Without a box, it goes over the whole plot. */
  private sweep(box: Box | undefined, visit: Parameters<typeof forEachCell>[2]): void {
    const inside = overlap(this.plot, box ?? this.plot)
    if (!inside) return
    this.spend(volumeOf(inside))
    forEachCell(this.build, inside, visit)
  }

  private spend(cells: number): void {
    this.work += cells
    if (this.work <= LIMITS.work) return
    const message = `one step can go over ${LIMITS.work} cells. Use smaller boxes, or several steps.`
    throw invalid(message)
  }

  private write(index: number, block: number, owner: number, x: number, y: number, z: number) {
    const { cells, owners } = this.build
    if (this.allowed?.[index] === 0 && (cells[index] !== block || owners[index] !== owner)) {
      throw new BuildError(
        'restricted',
        `[${x},${y},${z}] lies outside the marks to which a member has restricted you. ` +
          'Read them with getState and stay inside, or ask the member to lift them with studio.unmark.',
      )
    }
    cells[index] = block
    owners[index] = owner
  }
}

const clearsAll = ({ op, box, part }: Operation): boolean =>
  op === 'clear' && !box && part === undefined

/** The build after all of the operations. With `allowed`, a change outside those boxes throws. */
export function applyOperations(build: Build, operations: Operation[], allowed?: Box[]): Build {
  const spell = blockSpeller(build.palette)
  // A fresh start must not count the old plot's size, or the old names, against the limits.
  const fresh = allowed ? 0 : operations.findLastIndex(clearsAll) + 1
  const start = fresh > 0 ? emptyBuild(build) : build
  const steps = operations.slice(fresh)

  const site = new Site(reframed(start, plotFor(start, steps, spell)), spell, allowed)
  forEachOperation(steps, (operation) => site.apply(operation))
  return trimmed(site.build)
}
