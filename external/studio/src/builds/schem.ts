import { gzipSync } from 'node:zlib'
import * as nbt from 'prismarine-nbt'
import { CATALOGUE, DATA_VERSION } from '../blocks/catalogue'
import { connect } from '../blocks/connect'
import type { Grid, Point } from '../blocks/grid'
import { blockId, formatState, parseState, readState, withDefaults } from '../blocks/state'
import { LIMITS } from './limits'
import { readNbt, SchemError } from './nbt'

const MAX_STATES = 8192
/** An index into such a palette takes up to two bytes, and version 3 has a biome for each cell. */
const BYTES_PER_CELL = 3
const OTHER_BYTES = 4 * 1024 * 1024
const MAX_UNPACKED_BYTES = 24 * 1024 * 1024
const WE_OFFSETS = ['WEOffsetX', 'WEOffsetY', 'WEOffsetZ']

type Compound = Record<string, unknown>

export interface SchemLimits {
  /** Blocks along one axis. */
  side: number
  /** Width × height × length. */
  cells: number
}

export interface Imported {
  /** Its origin is 0, 0, 0. */
  grid: Grid & { spawn?: Point }
  /** What the file held and a grid cannot. */
  dropped: { blockEntities: number; entities: number; biomes: boolean }
  /** Ids outside the catalogue: they are kept, and drawn in a neutral look. */
  unknown: string[]
}

/**
 * A gzipped Sponge schematic, version 2, which WorldEdit 7 reads. It pastes the smallest corner at
 * `WEOffset` from the player, who then stands on the spawn.
 */
export function exportSchem(plot: Imported['grid']): Buffer {
  const { origin, spawn = origin } = plot
  const offsets = WE_OFFSETS.map((name, axis) => [name, nbt.int(origin[axis]! - spawn[axis]!)])
  const { size, palette, cells } = connect(plot)
  const states = new Map<string, number>()
  const indices: number[] = []
  const bytes: number[] = []
  for (let cell = 0; cell < cells.length; cell++) {
    const entry = cells[cell]!
    const index = (indices[entry] ??= intern(states, fullState(palette[entry]!)))
    writeVarint(bytes, index)
  }

  const root = nbt.comp(
    {
      Version: nbt.int(2),
      DataVersion: nbt.int(DATA_VERSION),
      Width: nbt.short(size[0]),
      Height: nbt.short(size[1]),
      Length: nbt.short(size[2]),
      Offset: nbt.intArray([0, 0, 0]),
      Metadata: nbt.comp(Object.fromEntries(offsets)),
      PaletteMax: nbt.int(states.size),
      Palette: nbt.comp(Object.fromEntries([...states].map(([name, at]) => [name, nbt.int(at)]))),
      BlockData: nbt.byteArray(bytes),
      BlockEntities: { type: 'list', value: { type: 'compound', value: [] } },
    },
    'Schematic',
  )
  return gzipSync(nbt.writeUncompressed(root as nbt.NBT))
}

function intern(states: Map<string, number>, state: string): number {
  if (!states.has(state)) states.set(state, states.size)
  return states.get(state)!
}

/** Readers differ in what they assume for a missing property, so none is left out. */
function fullState(text: string): string {
  const state = readState(text)
  const defaults = CATALOGUE.has(state.id) ? withDefaults(state).values : {}
  const full = formatState({ id: state.id, values: { ...defaults, ...state.values } })
  return state.id.includes(':') ? full : `minecraft:${full}`
}

/** Seven bits to a byte, lowest first. NBT's bytes are signed: a negative one is not the last. */
function writeVarint(bytes: number[], value: number): void {
  for (; value > 0x7f; value >>= 7) bytes.push((value & 0x7f) - 0x80)
  bytes.push(value)
}

/** Reads a Sponge schematic of version 2 or 3. Throws a `SchemError`. */
export function importSchem(file: Uint8Array, limits: SchemLimits): Imported {
  const maxBytes = Math.min(limits.cells * BYTES_PER_CELL + OTHER_BYTES, MAX_UNPACKED_BYTES)
  const root = readNbt(file, maxBytes)
  const schematic = compound(root.Schematic) ?? root
  checkFormat(schematic)
  const size = readSize(schematic, limits)

  const blocks =
    schematic.Version === 3
      ? compound(schematic.Blocks)
      : { ...schematic, Data: schematic.BlockData }
  if (!blocks) throw new SchemError('damaged', 'the schematic has no blocks')
  const { palette, entries } = readPalette(blocks.Palette)
  const cells = readCells(blocks.Data, entries, size[0] * size[1] * size[2])

  return {
    grid: { origin: [0, 0, 0], size, palette, cells, ...readSpawn(schematic) },
    dropped: {
      blockEntities: count(blocks.BlockEntities),
      entities: count(schematic.Entities),
      biomes: 'Biomes' in schematic || 'BiomeData' in schematic,
    },
    unknown: [...new Set(palette.map(blockId))].filter((id) => !CATALOGUE.has(id)),
  }
}

/**
 * Where the player stood who copied it. In version 2, `Offset` is a place in the world instead.
 * Zeros are what a writer puts that has no such place.
 */
function readSpawn({ Version, Offset, Metadata }: Compound): { spawn?: Point } {
  const offset = Version === 3 ? Offset : WE_OFFSETS.map((name) => compound(Metadata)?.[name])
  if (!Array.isArray(offset) || offset.length !== 3 || !offset.some(Boolean)) return {}
  const isNear = offset.every((at) => Number.isInteger(at) && Math.abs(at) <= 2 * LIMITS.coordinate)
  return isNear ? { spawn: offset.map((at) => 0 - at) as Point } : {}
}

function compound(value: unknown): Compound | undefined {
  return value && typeof value === 'object' && !Array.isArray(value)
    ? (value as Compound)
    : undefined
}

function count(list: unknown): number {
  return Array.isArray(list) ? list.length : 0
}

function checkFormat(schematic: Compound): void {
  const advice = 'load it in the game and save it with WorldEdit 7 as .schem'
  if ('Regions' in schematic) {
    throw new SchemError('litematic', `this is a Litematica file; ${advice}`)
  }
  if ('Materials' in schematic || Array.isArray(schematic.Blocks)) {
    throw new SchemError('legacy-schematic', `this is an old MCEdit schematic; ${advice}`)
  }
  if ('size' in schematic && 'blocks' in schematic) {
    throw new SchemError('structure', `this is a structure block's file; ${advice}`)
  }
  const version = schematic.Version
  if (typeof version !== 'number') {
    throw new SchemError('not-schematic', 'the file is not a schematic')
  }
  if (version !== 2 && version !== 3) {
    throw new SchemError('unsupported-version', `version ${version} is not 2 or 3; ${advice}`)
  }
}

function readSize(schematic: Compound, limits: SchemLimits): Point {
  const size = ['Width', 'Height', 'Length'].map((name) => {
    const value = schematic[name]
    // The format means an unsigned short, which NBT lacks.
    const side = typeof value === 'number' && value < 0 ? value & 0xffff : value
    if (side && Number.isInteger(side)) return side
    throw new SchemError('damaged', `the schematic has no ${name}`)
  }) as Point
  if (Math.max(...size) > limits.side || size[0] * size[1] * size[2] > limits.cells) {
    const limit = `${limits.side} a side and ${limits.cells} in all`
    throw new SchemError('too-large', `${size.join('×')} blocks are over the limit of ${limit}`)
  }
  return size
}

/** `entries` leads from the file's indices to the palette's. */
function readPalette(value: unknown) {
  const listed = Object.entries(compound(value) ?? {})
  if (listed.length > MAX_STATES) {
    throw new SchemError('too-large', `the schematic has more than ${MAX_STATES} kinds of block`)
  }
  const states = new Map([['air', 0]])
  const entries = new Map<unknown, number>()
  for (const [text, index] of listed) {
    const state = parseState(text)
    if (!state) throw new SchemError('damaged', 'the palette has an entry that is not a block')
    if (entries.has(index)) throw new SchemError('damaged', 'the palette uses an index twice')
    entries.set(index, state.id === 'air' ? 0 : intern(states, formatState(state)))
  }
  return { palette: [...states.keys()], entries }
}

function readCells(bytes: unknown, entries: Map<unknown, number>, total: number): Uint16Array {
  if (!Array.isArray(bytes)) throw new SchemError('damaged', 'the schematic has no blocks')
  const cells = new Uint16Array(total)
  let filled = 0
  let index = 0
  let shift = 0
  for (const byte of bytes) {
    if (typeof byte !== 'number') throw new SchemError('damaged', 'the blocks are not bytes')
    index |= (byte & 0x7f) << shift
    shift += 7
    if (byte & 0x80) continue
    const entry = entries.get(index)
    if (entry === undefined) throw new SchemError('damaged', `the palette lacks block ${index}`)
    cells[filled++] = entry
    index = shift = 0
  }
  if (filled !== total) {
    throw new SchemError('damaged', `the schematic has ${filled} blocks, and room for ${total}`)
  }
  return cells
}
